import { type Files, isLibraryPath, readLinks } from '../../../rig/kinds/simulation/view/pins.js';
import { VIEWERS } from '../../../rig/kinds/simulation/view/versions.js';
import { type Hash, sha256 } from '../../../rig/records/hash.js';
import type { Store } from '../../../rig/store/store.js';
import { standingOf } from '../../holdings/catalogue.js';
import { unlessDamaged } from '../../holdings/damage.js';
import { isFramed } from '../../holdings/exhibits.js';
import { viewUrl } from '../components/stage.js';
import { withdrawalOf } from '../lookup.js';
import type { PageRequest } from '../route.js';
import type { DrawEvidence } from './evidence.js';
import { partsOfDraw, partsOfScore } from './parts.js';

export interface DrawFile {
  name: string;
  /** Null for a view that cannot be made. */
  hash: Hash | null;
  state: 'whole' | 'withdrawn' | 'damaged';
  /** For what the frame runs: where the artifact origin serves it. Anything else is a blob of the site. */
  served?: string;
  compressed?: boolean;
}

async function fileOf(
  { holdings, config }: PageRequest,
  name: string,
  hash: Hash,
  isOutput = false,
): Promise<DrawFile> {
  if (withdrawalOf(holdings, hash)) return { name, hash, state: 'withdrawn' };
  // An export reads every blob before it writes a page, and refuses a damaged store.
  const isStatic = config.mode === 'static';
  // Its links to a model's output still depend on the form in which that is kept.
  const stored = isStatic && !isOutput ? null : await unlessDamaged(holdings.store.getStored(hash));
  return { name, hash, state: isStatic || stored ? 'whole' : 'damaged', compressed: stored?.compressed ?? false };
}

async function viewBytes(store: Store, artifact: Hash, files: Files): Promise<Buffer> {
  const { renderView } = await VIEWERS.load(VIEWERS.newest);
  return renderView(await store.getBlob(artifact), await readLinks(store, files));
}

/** The view that the draw's frame is given, and its libraries. */
export async function readViewFiles(request: PageRequest, { run, draw }: DrawEvidence): Promise<DrawFile[]> {
  const { holdings, config } = request;
  const standing = draw.artifact && isFramed(run.plan) ? await standingOf(holdings, draw.artifact) : null;
  if (!draw.artifact || standing?.state !== 'public') return [];
  const view = await unlessDamaged(viewBytes(holdings.store, draw.artifact, standing.files));
  const libraries = Object.entries(standing.files)
    .filter(([path]) => isLibraryPath(path))
    .map(async ([path, hash]) => ({ ...(await fileOf(request, path, hash)), served: `${config.artifactUrl}/${path}` }));
  const served = viewUrl(config.artifactUrl, draw.artifact);
  return [
    { name: 'View', hash: view && sha256(view), state: view ? 'whole' : 'damaged', served },
    ...(await Promise.all(libraries)),
  ];
}

export function cannotRun(files: DrawFile[]): boolean {
  return files.some(({ served, state }) => served && state === 'damaged');
}

/** Every file of a draw, and whether it is still as it was stored. */
export async function readFiles(request: PageRequest, evidence: DrawEvidence): Promise<DrawFile[]> {
  const { draw, record, score, scoreFiles } = evidence;
  const parts: [string, Hash][] = [['Draw record', draw.id], ...partsOfDraw(record)];
  if (score && draw.entry.score)
    parts.push(['Score record', draw.entry.score], ...partsOfScore({ ...score, files: scoreFiles }));
  parts.push(...draw.entry.earlierScores.map((id, index): [string, Hash] => [`Earlier score ${index + 1}`, id]));
  const outputs = [record.answer, record.reasoning, score?.artifact, ...record.attempts.map(({ wire }) => wire)];
  const stored = await Promise.all(parts.map(([name, hash]) => fileOf(request, name, hash, outputs.includes(hash))));
  return [...stored, ...(await readViewFiles(request, evidence))];
}
