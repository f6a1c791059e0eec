export interface Tail {
  end: number;
  /** It runs up to the fence that closes the code block. */
  atFence: boolean;
  /** It stops inside a script or a style. */
  interrupted: boolean;
}

const COMMENT = /\s*<!--[\s\S]*?-->/y;
const CODE_ELEMENT = /\s*<(script|style)(?=[\s>])/iy;
const MARKUP_LINE =
  /\s*<\/?(?:html|body|div|canvas|p|span|button|input|label|link|footer|section)(?=[\s>/])[^\n`]*?(?=<script|<style|```|\r?\n|$)/iy;
// "<canvas> is used for drawing" is prose.
const TALK_OF_TAG = /\s*<\w+>,? [a-z]+ [a-z]+\b[^<\n]*[a-z][.:]?(?=\r?\n|$)/y;
const SPACE = /\s*/y;

function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/**
 * A browser runs what follows `</html>`, so markup there is part of the file. A comment alone is not, unless a
 * fence shows that it is inside the block: tools append comments to the answers that they save.
 */
export function endOfTail(text: string, from: number, limit: number, fence: string | null): Tail {
  const rest = text.slice(from, limit);
  let kept = 0;
  let read = 0;
  while (!matchAt(TALK_OF_TAG, rest, read)) {
    const element = matchAt(CODE_ELEMENT, rest, read);
    if (element) {
      const closing = matchAt(new RegExp(`</${element[1]}\\s{0,99}>`, 'gi'), rest, read);
      if (!closing) {
        const closed = fence !== null && rest.includes(fence, read);
        return { end: closed ? from + kept : limit, atFence: false, interrupted: !closed };
      }
      kept = read = closing.index + closing[0].length;
      continue;
    }
    const markup = matchAt(MARKUP_LINE, rest, read);
    const passed = markup ?? matchAt(COMMENT, rest, read);
    if (!passed) break;
    read += passed[0].length;
    if (markup) kept = read;
  }
  read += matchAt(SPACE, rest, read)?.[0].length ?? 0;
  const atFence = fence !== null && rest.startsWith(fence, read);
  return { end: from + (atFence ? read : kept), atFence, interrupted: false };
}
