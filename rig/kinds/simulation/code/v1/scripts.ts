import { html as names } from 'parse5';
import { attributeOf, type Element, findElements, offsetOf, textOf } from './page.js';

export interface Script {
  kind: 'classic' | 'module' | 'handler';
  source: string;
  /** Its offset in the file. */
  start: number;
  /** `source` is exactly the file's text from `start`. Entities make that false in attributes and in SVG. */
  verbatim: boolean;
  /** It has no `</script>`, so a browser never runs it. */
  unclosed: boolean;
}

const JAVASCRIPT_TYPE =
  /^(?:(?:text|application)\/(?:x-)?(?:java|ecma)script|text\/(?:javascript1\.[0-5]|jscript|livescript))$/;
const HANDLER =
  /^on(?:load|click|dblclick|change|input|submit|reset|resize|scroll|wheel|focus|blur|error|toggle|contextmenu|drop|pageshow|begin|end|repeat|select|close|cancel|invalid|message|play|pause|ended|timeupdate|auxclick|focusin|focusout|beforeinput|beforeunload|unload|(?:mouse|pointer|touch|key|drag|animation|transition)[a-z]*)$/;

function kindOf(element: Element): Script['kind'] | null {
  const type = attributeOf(element, 'type')?.trim().toLowerCase() ?? '';
  if (type === 'module') return 'module';
  const isJavaScript = type === '' || JAVASCRIPT_TYPE.test(type);
  return isJavaScript && attributeOf(element, 'nomodule') === undefined ? 'classic' : null;
}

function inlineScript(html: string, element: Element): Script | null {
  const kind = kindOf(element);
  const location = element.sourceCodeLocation;
  const inHtml = element.namespaceURI === names.NS.HTML;
  // A browser ignores the text of a script that names a file.
  if (!kind || !location?.startTag || attributeOf(element, inHtml ? 'src' : 'href') !== undefined) return null;
  const start = location.startTag.endOffset;
  const source = inHtml ? html.slice(start, location.endTag?.startOffset) : textOf(element);
  return { kind, source, start, verbatim: inHtml, unclosed: inHtml && !location.endTag };
}

function handlers(element: Element): Script[] {
  return element.attrs
    .filter((attribute) => HANDLER.test(attribute.name))
    .map(({ name, value }) => ({
      kind: 'handler',
      source: value,
      start: offsetOf(element, name) + `${name}="`.length,
      verbatim: false,
      unclosed: false,
    }));
}

/** The JavaScript in the file itself. JSON, shaders, import maps and empty scripts are left out. */
export function findScripts(html: string, elements: Element[] = findElements(html)): Script[] {
  return elements
    .flatMap((element) => [...handlers(element), element.tagName === 'script' ? inlineScript(html, element) : null])
    .filter((script): script is Script => script !== null && /\S/.test(script.source));
}
