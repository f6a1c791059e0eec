import type { JSX } from 'preact';
import { About } from './components/figure.js';
import { Link } from './components/link.js';
import { Badge, Notice } from './components/prose.js';
import { CorrectionNotices } from './corrections/notices.js';
import { LagNotice } from './lag-notice.js';
import { thumbnailPath } from './paths.js';
import type { Page, Section } from './route.js';
import { useSite } from './site-context.js';
import { pageCsp } from './site-policy.js';
import { upgradeWarning } from './upgrade-warning.js';

const NAVIGATION: [Section, string, string][] = [
  ['leaderboard', '/', 'Leaderboard'],
  ['gallery', '/gallery', 'Gallery'],
  ['runs', '/runs', 'Runs'],
  ['compare', '/compare', 'Compare'],
  ['baselines', '/baselines', 'Baselines'],
];

const PRIVATE_NAVIGATION: typeof NAVIGATION = [...NAVIGATION, ['rate', '/rate', 'Rate']];

const FOLLOW_SECONDS = 10;

interface LayoutProps {
  page: Page;
  /** The page's permanent address; null for an error page. */
  url: string | null;
}

function Head({ page, url }: LayoutProps): JSX.Element {
  const { config, base } = useSite();
  return (
    <head>
      <meta charset="utf-8" />
      <meta http-equiv="Content-Security-Policy" content={pageCsp(config.artifactUrl)} />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{`${page.title} · ${config.title}`}</title>
      <meta name="description" content={page.description} />
      {page.refreshSeconds && <meta http-equiv="refresh" content={String(page.refreshSeconds)} />}
      {page.follows && (
        <noscript>
          <meta http-equiv="refresh" content={String(FOLLOW_SECONDS)} />
        </noscript>
      )}
      {config.mode === 'private' && <meta name="robots" content="noindex" />}
      <meta property="og:type" content="website" />
      <meta property="og:site_name" content={config.title} />
      <meta property="og:title" content={page.title} />
      <meta property="og:description" content={page.description} />
      {url && <meta property="og:url" content={url} />}
      {page.image && <meta property="og:image" content={config.siteUrl + thumbnailPath(page.image)} />}
      <meta name="twitter:card" content={page.image ? 'summary_large_image' : 'summary'} />
      <link rel="icon" href={`${base}/assets/icon.svg`} type="image/svg+xml" />
      <link rel="alternate" href={`${base}/feed.xml`} type="application/atom+xml" title="Runs and corrections" />
      <link rel="stylesheet" href={`${base}/assets/site.css`} />
      <script src={`${base}/assets/site.js`} />
    </head>
  );
}

function Masthead({ section }: { section: Section | undefined }): JSX.Element {
  const { config } = useSite();
  return (
    <header class="masthead">
      <a class="skip" href="#content">
        Skip to content
      </a>
      <Link to="/" class="wordmark">
        {config.title}
      </Link>
      {config.mode === 'private' && <Badge>private view</Badge>}
      <nav aria-label="Sections">
        {(config.mode === 'private' ? PRIVATE_NAVIGATION : NAVIGATION).map(([name, path, label]) => (
          <Link to={path} aria-current={name === section ? 'page' : undefined}>
            {label}
          </Link>
        ))}
      </nav>
    </header>
  );
}

function Colophon(): JSX.Element {
  const { config } = useSite();
  return (
    <footer class="colophon">
      <p>Every prompt, answer and score is kept under its checksum. Made with keepbench {config.tool}.</p>
      <p class="links">
        <Link to="/method">Method and audit</Link>
        <Link to="/corrections">Corrections</Link>
        <Link to="/feed.xml">Feed</Link>
        <Link to="/api/index.json">API</Link>
        <Link to="/draws.csv">Every draw as CSV</Link>
        {config.mode === 'private' && <Link to="/public/">Preview the public site</Link>}
      </p>
    </footer>
  );
}

export function Layout({ page, url }: LayoutProps): JSX.Element {
  const warning = upgradeWarning(useSite().holdings.publication);
  const embedded = page.layout === 'embed';
  return (
    <html lang="en">
      <Head page={page} url={url} />
      <body class={page.layout ?? (page.follows ? 'follows' : undefined)}>
        {!embedded && <Masthead section={page.section} />}
        <About tag="main" subject={page.about} id="content" class={embedded ? undefined : 'page'}>
          {warning && <Notice tone="bad">{warning}</Notice>}
          {!embedded && <LagNotice />}
          <CorrectionNotices runs={page.runs ?? []} draws={page.draws} brief={embedded} />
          {page.body}
        </About>
        {!embedded && <Colophon />}
      </body>
    </html>
  );
}
