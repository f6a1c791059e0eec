/** Sent to `window` for each `alert`, `confirm` and `prompt`. Cancelling it keeps the notice off the page. */
export const DIALOG_EVENT = 'keepbench:dialog';

// Kept as text, not bundled, so that a view's hash does not change with the bundler's version.
// It is joined into one line: end every statement with a semicolon and write no comments.
const SOURCE = `
(() => {
  const replace = (owner, name, value) =>
    Object.defineProperty(owner, name, { value, configurable: true, writable: true });

  const memoryStorage = () => {
    const items = Object.create(null);
    const methods = {
      getItem: (key) => items[key] ?? null,
      setItem: (key, value) => { items[key] = String(value); },
      removeItem: (key) => { delete items[key]; },
      clear: () => { for (const key in items) delete items[key]; },
      key: (index) => Object.keys(items)[index] ?? null,
      get length() { return Object.keys(items).length; },
    };
    return new Proxy(items, {
      get: (_, key) => (key in methods ? methods[key] : items[key]),
      set: (_, key, value) => { items[key] = String(value); return true; },
    });
  };
  replace(window, 'localStorage', memoryStorage());
  replace(window, 'sessionStorage', memoryStorage());

  const cookies = new Map();
  Object.defineProperty(document, 'cookie', {
    configurable: true,
    get: () => [...cookies.values()].join('; '),
    set: (text) => {
      const pair = String(text).split(';')[0].trim();
      const name = pair.split('=')[0];
      const expiry = Date.parse(/;\\s*expires=([^;]*)/i.exec(text)?.[1]);
      if (expiry < Date.now() || /;\\s*max-age=(0|-)/i.test(text)) cookies.delete(name);
      else cookies.set(name, pair);
    },
  });

  let notice;
  let hiding;
  const show = (message = '') => {
    const detail = String(message);
    if (!window.dispatchEvent(new CustomEvent('${DIALOG_EVENT}', { detail, cancelable: true }))) return;
    notice ??= document.createElement('keepbench-notice');
    notice.setAttribute('role', 'alert');
    notice.style.cssText = 'all:initial;position:fixed;z-index:2147483647;top:12px;left:50%;translate:-50%;' +
      'max-width:80%;padding:10px 14px;border-radius:6px;background:#222;color:#fff;' +
      'font:14px/1.4 system-ui,sans-serif;white-space:pre-wrap;pointer-events:none';
    notice.textContent = detail;
    document.documentElement.append(notice);
    clearTimeout(hiding);
    hiding = setTimeout(() => notice.remove(), 4000);
  };
  replace(window, 'alert', (message) => { show(message); });
  replace(window, 'confirm', (message) => { show(message); return true; });
  replace(window, 'prompt', (message, suggestion = '') => { show(message); return String(suggestion); });

  document.currentScript.remove();
})();
`;

/** Stands in for what a sandboxed frame forbids: storage and cookies live in memory, and dialogs do not block. */
export const SHIM: string = SOURCE.replace(/\s*\n\s*/g, ' ').trim();
