import { Command } from 'commander';

interface Listed {
  name: string;
  load(): Promise<{ define(command: Command): void }>;
}

export interface Parameter {
  required: boolean;
  variadic: boolean;
  choices: string[] | null;
  /** As the parser has it, or else as the help states it. */
  default: string | null;
}

export interface CommandSurface {
  arguments: Parameter[];
  flags: Record<string, Parameter & { takesValue: boolean; short: string | null }>;
}

function defaultOf({ defaultValue, description }: { defaultValue?: unknown; description: string }): string | null {
  if (defaultValue !== undefined) return String(defaultValue);
  // Only a number or a single word: a default that is described in prose may be reworded.
  return description.match(/\(default: ([^\s)]+)\)/)?.[1] ?? null;
}

/** All that a script can rely on in each command's line, without the words of its help. */
export async function surfaceOf(commands: Listed[]): Promise<Record<string, CommandSurface>> {
  const surface: Record<string, CommandSurface> = {};
  for (const { name, load } of commands) {
    const command = new Command(name);
    (await load()).define(command);
    const flags = command.options.map((option) => [
      option.long,
      {
        required: option.mandatory,
        variadic: option.variadic,
        choices: option.argChoices ?? null,
        default: defaultOf(option),
        takesValue: option.required || option.optional,
        short: option.short ?? null,
      },
    ]);
    surface[name] = {
      arguments: command.registeredArguments.map((argument) => ({
        required: argument.required,
        variadic: argument.variadic,
        choices: argument.argChoices ?? null,
        default: defaultOf(argument),
      })),
      flags: Object.fromEntries(flags),
    };
  }
  return surface;
}
