import * as z from 'zod';
import { nearestWord } from './nearest-word.js';

export type Path = PropertyKey[];

export interface Problem {
  path: Path;
  cause: string;
  fix: string;
}

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of `name: value` fields',
  record: 'a set of `name: value` fields',
};

function nameOf(path: Path): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`));
  return path.length === 0 ? 'the file' : steps.join('').replace(/^\./, '');
}

function shown(value: unknown): string {
  if (value === null) return 'empty';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a set of fields';
  return JSON.stringify(typeof value === 'string' && value.length > 40 ? `${value.slice(0, 40)}…` : value);
}

type JsonSchema = z.core.JSONSchema.JSONSchema;

function fieldsAt(schema: JsonSchema | boolean | undefined, path: Path): string[] {
  if (typeof schema !== 'object') return [];
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return options.flatMap((option) => fieldsAt(option, path));
  const [step, ...rest] = path;
  if (step === undefined) return Object.keys(schema.properties ?? {});
  if (typeof step === 'number') return Array.isArray(schema.items) ? [] : fieldsAt(schema.items, rest);
  return fieldsAt(schema.properties?.[String(step)] ?? schema.additionalProperties, rest);
}

function unknownFields(keys: string[], path: Path, schema: z.ZodType): Problem[] {
  const known = fieldsAt(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }), path);
  return keys.map((key) => {
    const meant = nearestWord(key, known);
    return {
      path: [...path, key],
      cause: `"${key}" is not a field of ${nameOf(path)}.`,
      fix: meant ? `Did you mean "${meant}"?` : `Remove it. The fields are ${known.join(', ')}.`,
    };
  });
}

/** Turns a schema's complaint into words for the person who wrote the file. */
export function explainIssue(issue: z.core.$ZodIssue, schema: z.ZodType, parent: Path = []): Problem[] {
  const path = [...parent, ...issue.path];
  const name = nameOf(path);
  const problem = (cause: string, fix: string): Problem[] => [{ path, cause: `${name} ${cause}.`, fix }];
  switch (issue.code) {
    case 'unrecognized_keys':
      return unknownFields(issue.keys, path, schema);
    case 'invalid_type': {
      const wanted = TYPE_WORDS[issue.expected] ?? issue.expected;
      if (issue.input === undefined) return problem('is missing', `Add it, as ${wanted}.`);
      const quoted =
        wanted.includes('number') && /^-?\d+(\.\d+)?$/.test(String(issue.input)) && typeof issue.input === 'string';
      const bare = wanted === 'text' && ['number', 'boolean'].includes(typeof issue.input);
      const how = quoted ? ': remove the quotes' : bare ? ': put it in quotes' : '';
      return problem(`is ${shown(issue.input)}`, `Make it ${wanted}${how}.`);
    }
    case 'invalid_value':
      return problem(`is ${shown(issue.input)}`, `Use one of ${issue.values.join(', ')}.`);
    case 'too_small':
      if (issue.origin === 'array' || issue.origin === 'string') return problem('is too short', 'Fill it in.');
      return problem(`is ${shown(issue.input)}`, `Make it ${issue.inclusive ? 'at least' : 'over'} ${issue.minimum}.`);
    case 'too_big':
      return problem('is over its limit', `Keep it to ${issue.maximum}${issue.origin === 'array' ? ' items' : ''}.`);
    case 'invalid_key':
      return issue.issues.flatMap((each) => explainIssue(each, schema, path));
    case 'invalid_union': {
      // The option of the right shape is the one that the user meant.
      const wrongShape = (each: z.core.$ZodIssue): boolean => each.code === 'invalid_type' && each.path.length === 0;
      const meant = issue.errors.find((option) => !option.some(wrongShape)) ?? issue.errors[0];
      if (meant) return meant.flatMap((each) => explainIssue(each, schema, path));
    }
  }
  const fix = issue.message.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, '.');
  return problem(typeof issue.input === 'string' ? `is ${shown(issue.input)}` : 'is not valid', fix);
}
