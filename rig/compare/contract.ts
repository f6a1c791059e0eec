import * as z from 'zod';
import { nearestWord } from '../user-files/nearest-word.js';
import { YamlFile } from '../user-files/yaml-file.js';
import { listed } from './listed.js';
import { parsePoints } from './points.js';
import { type AreaTerms, DEFAULT_TERMS, type Terms } from './verdict/terms.js';

const written = z.union([z.number(), z.string()]).optional();
const limitsSchema = z.strictObject({ margin: written, floor: written });
const contractSchema = limitsSchema.extend({ areas: z.record(z.string(), limitsSchema).optional() });

function limitsAt(file: YamlFile, path: string[], limits: z.infer<typeof limitsSchema>): AreaTerms {
  const terms: AreaTerms = {};
  for (const what of ['margin', 'floor'] as const) {
    const value = limits[what];
    if (value === undefined) continue;
    const parsed = parsePoints(value, what);
    if ('fix' in parsed) throw file.errorAt([...path, what], `${[...path, what].join('.')} is ${value}.`, parsed.fix);
    terms[what] = parsed.fraction;
  }
  return terms;
}

/**
 * Reads a contract file. The result gives its terms for tasks with the given risk areas, and refuses an area that is
 * not among them: a misspelt name would otherwise switch a floor off unseen.
 */
export async function readContract(path: string): Promise<(areas: string[]) => Terms> {
  const file = await YamlFile.read(path, 'bad_input');
  const contract = file.validate(contractSchema);
  const named = Object.entries(contract.areas ?? {});
  const terms: Terms = {
    ...DEFAULT_TERMS,
    ...limitsAt(file, [], contract),
    areas: new Map(named.map(([area, limits]) => [area, limitsAt(file, ['areas', area], limits)])),
  };

  return (areas) => {
    const unknown = [...terms.areas.keys()].find((area) => !areas.includes(area));
    if (unknown === undefined) return terms;
    const meant = nearestWord(unknown, areas);
    const known = areas.length > 0 ? `The tags are ${listed(areas)}.` : 'Give the tasks `tags` in the suite.';
    const cause = `none of the tasks compared is tagged "${unknown}".`;
    throw file.errorAt(['areas', unknown], cause, meant ? `Did you mean "${meant}"?` : known);
  };
}
