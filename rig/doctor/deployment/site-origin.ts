import { blobPath, drawPath, embedPath } from '../../../server/site/paths.js';
import { BLOB_HEADERS, BLOB_TYPE, siteHeaders } from '../../../server/site/site-policy.js';
import { parentFrameDirective } from '../../kinds/simulation/view/policy.js';
import { GZIP_SUFFIX } from '../../store/blob-forms.js';
import { type Diagnosis, failed, ok, warning } from '../diagnosis.js';
import { judgeHeaders, REGENERATE } from './cause.js';
import type { Specimen } from './find-specimen.js';
import { framingBan } from './headers.js';
import { type Arrived, visit } from './visitor.js';

const NEVER_SHOWN = /^((application|binary)\/octet-stream|application\/(x-)?gzip)\b/i;

/** A plain static host redirects a page to its folder. */
async function visitPage(address: string): Promise<Arrived> {
  const arrived = await visit(address);
  return arrived.status >= 300 && arrived.status < 400 ? visit(`${address}/`) : arrived;
}

/** For a fault that does not put readers at risk. */
function softened(diagnosis: Diagnosis, why: string): Diagnosis {
  return diagnosis.state === 'failed'
    ? warning(diagnosis.check, `${diagnosis.detail} ${why}`, diagnosis.fix)
    : diagnosis;
}

function judgePage(kind: 'page' | 'embed', page: Arrived, artifactUrl: string, others: Arrived[]): Diagnosis {
  const check = `site ${kind}`;
  if (page.status !== 200) {
    return failed(
      check,
      `The draw's ${kind} gave HTTP ${page.status}.`,
      `Serve PATH/index.html at PATH. ${REGENERATE}`,
    );
  }
  const ban = kind === 'embed' && framingBan(page);
  if (ban) return failed(check, `"${ban}" stops other sites from embedding a draw.`, 'Do not send it under /embed/.');
  const diagnosis = judgeHeaders(
    check,
    siteHeaders(kind, artifactUrl),
    [{ label: `the ${kind}`, arrived: page }],
    others,
  );
  const meta = /<meta http-equiv="Content-Security-Policy" content="([^"]*)"/i.exec(page.text)?.[1] ?? '';
  const isConfined = meta.split('; ').includes(parentFrameDirective(artifactUrl));
  return isConfined ? softened(diagnosis, 'The page still carries its policy in a meta element.') : diagnosis;
}

function judgeBlob(blob: Arrived, artifactUrl: string, others: Arrived[]): Diagnosis {
  const check = 'site blobs';
  const { 'content-type': type = 'no type', 'content-disposition': disposition = '' } = blob.headers;
  if (blob.status !== 200) return failed(check, `The original gave HTTP ${blob.status}.`, 'Serve /blobs/ in full.');
  if (!/^attachment\b/i.test(disposition) && !NEVER_SHOWN.test(type)) {
    const detail = `A model's file arrives with ${type} and not as a download, so it may run on the site's origin.`;
    return failed(check, detail, `Serve /blobs/ as ${BLOB_TYPE}. ${REGENERATE}`);
  }
  const wanted = { ...siteHeaders('data', artifactUrl), ...BLOB_HEADERS };
  const diagnosis = judgeHeaders(check, wanted, [{ label: 'the original', arrived: blob }], others);
  return softened(diagnosis, 'A browser still saves it and does not show it.');
}

function judgeNoViews(view: Arrived): Diagnosis {
  const check = 'no views on the site';
  if (view.status !== 200) return ok(check, `The site's origin gives HTTP ${view.status} for the artifact's path.`);
  return failed(check, "The site's origin also answers /a/.", 'Serve artifacts from their own host only.');
}

export async function examineSiteOrigin(site: string, artifactUrl: string, specimen: Specimen): Promise<Diagnosis[]> {
  const page = await visitPage(site + drawPath(specimen.draw));
  const embed = await visitPage(site + embedPath(specimen.draw));
  const plain = await visit(site + blobPath(specimen.artifact));
  // A static host has a large file only in the form in which it is kept.
  const compressed = plain.status === 200 ? null : await visit(site + blobPath(specimen.artifact) + GZIP_SUFFIX);
  const blob = compressed?.status === 200 ? compressed : plain;
  const view = await visit(`${site}/a/${specimen.artifact}`);
  const all = [page, embed, blob, view];
  return [
    judgePage('page', page, artifactUrl, all),
    judgePage('embed', embed, artifactUrl, all),
    judgeBlob(blob, artifactUrl, all),
    judgeNoViews(view),
  ];
}
