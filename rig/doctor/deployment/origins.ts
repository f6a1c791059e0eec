import { parseAddress, refuseSharedOrigin } from '../../../server/http/addresses.js';
import { isLoopback } from '../../providers/base-url.js';
import type { SiteConfig } from '../../publication/archive/config.js';
import { messageOf } from '../../records/errors.js';
import { type Diagnosis, failed, ok, warning } from '../diagnosis.js';

const SET_ADDRESSES = 'Give `serve` or `export` the addresses that readers use, with --site-url and --artifact-url.';

/** Judges the two addresses alone. After a failure, the artifact address must not be fetched. */
export function judgeOrigins(site: URL, config: SiteConfig): Diagnosis {
  const check = 'origins';
  try {
    refuseSharedOrigin(site.href, parseAddress('--artifact-url', config.artifactUrl));
  } catch (error) {
    return failed(check, messageOf(error), SET_ADDRESSES);
  }
  const artifacts = new URL(config.artifactUrl);
  const isRemote = !isLoopback(site.hostname);
  if (isRemote && isLoopback(artifacts.hostname)) {
    return failed(
      check,
      `Pages look for artifacts at ${artifacts.origin}, on each reader's own machine.`,
      SET_ADDRESSES,
    );
  }
  if (site.protocol === 'https:' && artifacts.protocol === 'http:' && !isLoopback(artifacts.hostname)) {
    return failed(check, `Browsers will not frame ${artifacts.origin} in an https page.`, 'Give it TLS too.');
  }
  if (isRemote && site.hostname === artifacts.hostname) {
    const detail = 'The two origins have one host name, so they share cookies.';
    return warning(check, detail, 'Give the artifacts a host of their own.');
  }
  if (isRemote && site.protocol === 'http:') {
    return warning(check, 'There is no TLS, so anyone on the path can strip the policy.', 'Serve both hosts by https.');
  }
  if (new URL(config.siteUrl).origin !== site.origin) {
    return warning(check, `The site gives its own address as ${config.siteUrl}, so links lead there.`, SET_ADDRESSES);
  }
  return ok(check, `Artifacts are on another origin, ${artifacts.origin}.`);
}

export function judgeMode(site: URL, { mode, tool }: SiteConfig): Diagnosis {
  const check = 'site';
  if (mode === 'private' && !isLoopback(site.hostname)) {
    return warning(
      check,
      'The server is private: whoever reaches it can read unpublished runs.',
      'Use `serve --public`.',
    );
  }
  return ok(check, `${mode === 'static' ? 'An export' : `A ${mode} server`} of keepbench ${tool}.`);
}
