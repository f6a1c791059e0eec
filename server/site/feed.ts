import { originOf } from '../../rig/boards/board.js';
import type { SiteConfig } from '../../rig/publication/archive/config.js';
import type { Hash } from '../../rig/records/hash.js';
import type { HeldRun, Holdings } from '../holdings/holdings.js';
import { correctionTitle } from './corrections/notices.js';
import { counted } from './figures.js';
import { runPath } from './paths.js';
import { type Route, singleRoute } from './route.js';
import { modelsText } from './run/runs-page.js';

const MOST_ENTRIES = 50;
const NOT_IN_XML = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

interface FeedEntry {
  id: Hash;
  at: string;
  title: string;
  summary: string;
  path: string;
}

function inXml(text: string): string {
  return text.replace(NOT_IN_XML, '\uFFFD').replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** They hold no figure, since a feed reader would keep it after a correction. */
function entriesOfRun({ id, plan, published }: HeldRun): FeedEntry[] {
  const origin = originOf(plan);
  const title = `${plan.suite.title}${origin === 'measured' ? '' : ` (${origin})`}`;
  const about = { summary: `${modelsText(plan)} on ${counted(plan.tasks.length, 'task')}.`, path: runPath(id) };
  const first = published?.snapshots[0];
  return [
    ...(published?.announcedAt ? [{ ...about, id, at: published.announcedAt, title: `Planned: ${title}` }] : []),
    ...(first ? [{ ...about, id: first.snapshot, at: first.publishedAt, title: `Results: ${title}` }] : []),
  ];
}

function newestEntries({ runs, publication }: Holdings): FeedEntry[] {
  const corrections = publication.corrections.map(({ id, record }) => ({
    id,
    at: record.date,
    title: correctionTitle(record),
    summary: record.reason,
    path: runPath(record.runs[0] ?? ''),
  }));
  return [...corrections, ...runs.flatMap(entriesOfRun)]
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
    .slice(0, MOST_ENTRIES);
}

function atom(entries: FeedEntry[], { siteUrl, title }: SiteConfig): string {
  const items = entries.map(
    (entry) => `  <entry>
    <id>urn:sha256:${entry.id}</id>
    <updated>${inXml(entry.at)}</updated>
    <title type="text">${inXml(entry.title)}</title>
    <summary type="text">${inXml(entry.summary)}</summary>
    <link href="${inXml(siteUrl + entry.path)}"/>
  </entry>
`,
  );
  return `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>${inXml(siteUrl)}/feed.xml</id>
  <updated>${inXml(entries[0]?.at ?? '1970-01-01T00:00:00Z')}</updated>
  <title type="text">${inXml(title)}: runs and corrections</title>
  <author><name>${inXml(title)}</name></author>
  <link rel="self" href="${inXml(siteUrl)}/feed.xml"/>
  <link href="${inXml(siteUrl)}/"/>
${items.join('')}</feed>
`;
}

export const feedRoute: Route = singleRoute('/feed.xml', ({ holdings, config }) => ({
  type: 'application/atom+xml; charset=utf-8',
  content: atom(
    holdings.remember('feed', () => newestEntries(holdings)),
    config,
  ),
}));
