const LATEX_WRAPPER = /\\(?:text(?:bf|tt|it|rm)?|math(?:rm|bf|tt|it|sf)|mbox|operatorname|underline)\s?\{([^{}]*)\}/g;

/** Takes out what only decorates an answer: full-width forms, Markdown, HTML and LaTeX. `\boxed{}` stays. */
export function plainText(text: string): string {
  return (
    text
      // Before NFKC, which would glue a small digit to the number beside it, and make a Chinese comma a separator.
      .replace(/[₀-₉]+|_\{?(?:16|10)\}?(?![\d_a-f])|<sub>\d+<\/sub>/gi, ' ')
      .replace(/[⁰¹²³⁴-⁹]+/g, '^$&')
      .replace(/[、。]/g, '; ')
      .normalize('NFKC')
      .replace(/[\u200b-\u200d\u2060\ufeff]/g, '')
      .replace(/[‐‑‒–−]/g, '-')
      .replace(/<\|[\w ]{1,30}\|>|<\/s>|<end_of_turn>/g, '\n')
      .replace(/<answer>/gi, '\nAnswer: ')
      .replace(/<\/?(?:answer|b|strong|em|code)>/gi, '')
      .replace(/\{([,.])\}|(,)\\!/g, '$1$2')
      .replace(/\\[,;: ]|\\q?quad|~/g, ' ')
      .replace(LATEX_WRAPPER, '$1')
      .replace(LATEX_WRAPPER, '$1')
      .replace(/\{-\}/g, '-')
      .replace(/\\fbox/g, '\\boxed')
      .replace(/^ {0,3}```[\w-]*[ \t]*$/gm, '')
      .replace(/\\[()[\]!]|\\displaystyle|[$`]|\*\*+|__+/g, '')
      .replace(/(?<!\w)[*_]([^\s*_][^*_\n]{0,2000})[*_](?!\w)/g, '$1')
  );
}
