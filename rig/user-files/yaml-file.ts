import { type Document, isMap, isNode, isScalar, LineCounter, parseAllDocuments, visit, type YAMLError } from 'yaml';
import type { z } from 'zod';
import { type ErrorCode, KeepbenchError, messageOf } from '../records/errors.js';
import { explainIssue, type Path } from './schema-issues.js';
import { readText } from './text-file.js';

const MAX_PROBLEMS_SHOWN = 8;

const SYNTAX_FIXES: Record<string, string> = {
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
  DUPLICATE_KEY: 'Keep one of the two.',
  BLOCK_AS_IMPLICIT_KEY: 'Put quotes around a value that holds ": ", and check the indentation.',
  MISSING_CHAR: 'Check the quotes, brackets and commas on this line and the one before.',
  RESOURCE_EXHAUSTION: 'It is nested too deeply. Flatten it.',
};

/** Marks of text that was pasted from a chat or a web page, which the parser's own message would not name. */
const PASTED: { mark: RegExp; cause: string; fix: string }[] = [
  { mark: /^\s*```/, cause: 'this is a Markdown fence', fix: 'Remove the fences around the file.' },
  { mark: /^\s*\/[/*]/, cause: 'this is a JavaScript comment', fix: 'Remove it, or start it with #.' },
  { mark: /^[ -]*\u00a0|:\u00a0/, cause: 'this line has a no-break space', fix: 'Retype its spaces.' },
  { mark: /^[\s{[]*[“”]/, cause: 'this line has curly quotes', fix: 'Retype them as straight quotes.' },
];

/** A field left blank, such as `models:` above lines that are commented out, is a field not given. */
function withoutBlanks(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutBlanks);
  if (typeof value !== 'object' || value === null) return value;
  const given = Object.entries(value).filter(([, member]) => member !== null);
  // A request's extra body is passed on as it is, since null may mean something to the endpoint.
  return Object.fromEntries(given.map(([key, member]) => [key, key === 'body' ? member : withoutBlanks(member)]));
}

/** A YAML or JSON file that a user wrote, which can say on what line each value stands. */
export class YamlFile {
  readonly data: unknown;
  private readonly lines = new LineCounter();
  private readonly document: Document | undefined;

  constructor(
    readonly name: string,
    text: string,
    private readonly code: ErrorCode,
  ) {
    const documents = parseAllDocuments(text, { lineCounter: this.lines, prettyErrors: false, merge: true });
    const [document, second] = documents.filter((each) => each.errors.length > 0 || !isEmpty(each));
    if (document?.errors[0]) throw this.syntaxError(document.errors[0], text);
    if (second) {
      const line = this.lines.linePos(second.range[0]).line;
      throw new KeepbenchError(code, `${name}:${line}: a second document starts here.`, 'Keep one document a file.');
    }
    if (!document) throw new KeepbenchError(code, `${name}:1: the file is empty.`, 'Check that it was saved.');
    this.document = document;
    this.refuseSplitNumbers(document);
    try {
      const data: unknown = document.toJS();
      // Throws on an alias that contains itself, which would loop in every later step.
      JSON.stringify(data);
      this.data = withoutBlanks(data);
    } catch (error) {
      const [cause] = messageOf(error).split('\n');
      throw new KeepbenchError(code, `${name}: ${cause}.`, 'Check its anchors (&) and aliases (*).');
    }
  }

  /** In braces, YAML reads `best: 1,200` as `best: 1` and a blank field named 200, which would vanish unseen. */
  private refuseSplitNumbers(document: Document): void {
    visit(document, {
      Map: (_, { flow, items }) => {
        const stray =
          flow && items.find(({ key, value }) => isScalar(key) && /^\d/.test(key.source ?? '') && value === null)?.key;
        if (!isScalar(stray)) return;
        const place = `${this.name}:${this.lines.linePos(stray.range?.[0] ?? 0).line}`;
        throw new KeepbenchError(
          this.code,
          `${place}: a comma splits a number before "${stray.source}".`,
          'Write it with no comma, such as 1200 or 2.5.',
        );
      },
    });
  }

  static async read(path: string, code: ErrorCode): Promise<YamlFile> {
    return new YamlFile(path, (await readText(path)).normalize('NFC'), code);
  }

  /** The data, or one error that lists each problem with its line and fix. */
  validate<T>(schema: z.ZodType<T>): T {
    const result = schema.safeParse(this.data, { reportInput: true });
    if (result.success) return result.data;
    const problems = result.error.issues.flatMap((issue) => explainIssue(issue, schema));
    const [only] = problems;
    if (only && problems.length === 1) throw this.errorAt(only.path, only.cause, only.fix);
    const listed = problems
      .map((problem) => ({ ...problem, line: this.lineOf(problem.path) }))
      .sort((a, b) => a.line - b.line)
      .slice(0, MAX_PROBLEMS_SHOWN)
      .map(({ line, cause, fix }) => `  ${this.name}:${line}: ${cause} ${fix}`);
    const message = [`${this.name} has ${problems.length} problems:`, ...listed].join('\n');
    throw new KeepbenchError(this.code, message, 'Fix them and try again.');
  }

  errorAt(path: Path, cause: string, fix: string): KeepbenchError {
    return new KeepbenchError(this.code, `${this.name}:${this.lineOf(path)}: ${cause}`, fix);
  }

  /** The line of the value's key, or of the nearest thing around it that exists. */
  private lineOf(path: Path): number {
    if (path.length === 0) return this.lines.linePos(this.document?.contents?.range?.[0] ?? 0).line;
    const parent = this.document?.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
      : this.document?.getIn(path, true);
    return isNode(node) && node.range ? this.lines.linePos(node.range[0]).line : this.lineOf(path.slice(0, -1));
  }

  private syntaxError(error: YAMLError, text: string): KeepbenchError {
    const { line } = this.lines.linePos(error.pos[0]);
    const pasted = PASTED.find(({ mark }) => mark.test(text.split('\n')[line - 1] ?? ''));
    if (pasted) return new KeepbenchError(this.code, `${this.name}:${line}: ${pasted.cause}.`, pasted.fix);
    const fix = SYNTAX_FIXES[error.code] ?? 'Check the indentation, quotes and brackets there.';
    return new KeepbenchError(this.code, `${this.name}:${line}: ${error.message}.`, fix);
  }
}

function isEmpty(document: Document): boolean {
  return document.contents === null || (isScalar(document.contents) && document.contents.value === null);
}
