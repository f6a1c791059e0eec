import { KeepbenchError } from '../records/errors.js';
import { shortId } from '../records/hash.js';
import type { PlanModel } from '../records/plan.js';
import { resolveRun } from '../store/runs.js';
import type { Store } from '../store/store.js';
import { listed } from './listed.js';
import { currentNames, isName } from './names.js';
import type { SideRef } from './side.js';

/** A run whose model may still be open. */
type Found = Omit<SideRef, 'model'> & { model: PlanModel | undefined };

const modelsOf = ({ plan }: Found): string => listed(plan.models.map(({ id }) => id));

async function findNamed(store: Store, name: string): Promise<Found> {
  const names = await currentNames(store);
  const naming = names.get(name);
  if (!naming) {
    const known = names.size > 0 ? ` The names are ${listed([...names.keys()])}.` : '';
    throw new KeepbenchError(
      'not_found',
      `There is no run or baseline "${name}" in ${store.backend.location}.`,
      `\`keepbench ls\` lists the runs, and \`keepbench compare RUN --name ${name}\` names one.${known}`,
    );
  }
  const plan = await store.getRecord(naming.run, 'plan');
  return { run: naming.run, plan, model: plan.models[naming.modelIndex], name };
}

async function findRun(store: Store, id: string): Promise<Found> {
  const run = await resolveRun(store, id);
  const plan = await store.getRecord(run, 'plan');
  return { run, plan, model: plan.models.length === 1 ? plan.models[0] : undefined };
}

/** Reads `RUN`, `NAME` or either with `:MODEL`. A model's own name may hold colons. */
async function find(store: Store, given: string): Promise<Found> {
  const [first = '', ...rest] = given.split(':');
  const head = first.trim().toLowerCase();
  const found = isName(head) ? await findNamed(store, head) : await findRun(store, first);
  if (rest.length === 0) return found;

  const wanted = rest.join(':');
  const byName = found.plan.models.filter(({ name }) => name === wanted);
  const model = found.plan.models.find(({ id }) => id === wanted) ?? (byName.length === 1 ? byName[0] : undefined);
  if (model) return { run: found.run, plan: found.plan, model };
  const message = `Run ${shortId(found.run)} has no one model "${wanted}".`;
  throw new KeepbenchError('not_found', message, `Its models are ${modelsOf(found)}.`);
}

/** A run of several models stands for the one that the other side has, if it has it too. */
function settled(found: Found, other?: Found): SideRef {
  const sameAsOther =
    other?.run === found.run ? undefined : found.plan.models.find(({ id }) => id === other?.model?.id);
  const model = found.model ?? sameAsOther;
  if (model) return { ...found, model };
  const run = shortId(found.run);
  throw new KeepbenchError(
    'usage',
    `Run ${run} has several models: ${modelsOf(found)}.`,
    `Say which, as in ${run}:${found.plan.models[0]?.id}.`,
  );
}

export async function resolveSide(store: Store, given: string): Promise<SideRef> {
  return settled(await find(store, given));
}

export async function resolveSides(store: Store, baseline: string, candidate: string): Promise<[SideRef, SideRef]> {
  const before = await find(store, baseline);
  const after = await find(store, candidate);
  return [settled(before, after), settled(after, before)];
}
