const LATEX_WRAPPER = /\\(?:text(?:bf|tt|it|rm)?|math(?:rm|bf|tt|it|sf)|mbox|operatorname|underline)\s?\{([^{}]*)\}/g;
const BASE_SUBSCRIPT = /[₀-₉]+|_(?:(?:16|10|hex|dec|h)(?!\w)|\{(?:16|10|hex|dec|h)\})|<sub>\w+<\/sub>/gi;

/** Takes out what only decorates an answer: full-width forms, Markdown, HTML and LaTeX. `\boxed{}` stays. */
export function plainText(text: string): string {
  return (
    text
      .replace(LATEX_WRAPPER, '$1')
      // Before NFKC, which would glue a small digit to the number beside it, and make a Chinese comma a separator.
      .replace(BASE_SUBSCRIPT, ' ')
      .replace(/[⁰¹²³⁴-⁹]+/g, '^$&')
      .replace(/[、。]/g, '; ')
      .normalize('NFKC')
      .replace(/[\u200b-\u200d\u2060\ufeff]/g, '')
      .replace(/[‐‑‒–−]|(?<=\d)(?:—|\\-)(?=\d)/g, '-')
      .replace(/(?<=\d)\^\{(st|nd|rd|th)\}/g, '$1')
      .replace(/\\(?:times|cdot)(?![a-z])/g, '×')
      .replace(/<\|[\w ]{1,30}\|>|<\/s>|<end_of_turn>|<br ?\/?>/g, '\n')
      .replace(/<answer>/gi, '\nAnswer: ')
      .replace(/<\/?(?:answer|b|strong|em|code)>/gi, '')
      // A model may take the prompt's placeholder, such as <line>, for a tag.
      .replace(/<([a-z]{1,20})>([^<>]*)<\/\1>/gi, '$2')
      .replace(/\{([,.])\}|(,)\\!/g, '$1$2')
      .replace(/\\[,;: ]|\\q?quad|\\thinspace ?|&(?:nb|thin)sp;|~/g, ' ')
      .replace(LATEX_WRAPPER, '$1')
      .replace(LATEX_WRAPPER, '$1')
      .replace(/\{-\}/g, '-')
      .replace(/\\fbox/g, '\\boxed')
      .replace(/^ {0,3}```[\w-]*[ \t]*$/gm, '')
      .replace(/\\[()[\]!]|\\displaystyle|[$`]|\*\*+|__+/g, '')
      .replace(/(?<!\w)[*_]([^\s*_][^*_\n]{0,2000})[*_](?!\w)/g, '$1')
  );
}
