import { block, type HeaderSet, type Lines, quoted } from './syntax.js';

export interface Proxied {
  /** For the http block. */
  shared: Lines;
  /** For the server block. */
  host: Lines;
}

/**
 * keepbench's own headers pass through, so no edit to the file can drop them and an upgrade needs no new file.
 * nginx adds `headers` only where they are missing, which is on its own errors.
 */
export function proxyTo(origin: 'site' | 'artifacts', host: string, port: number, headers: HeaderSet): Proxied {
  const upstream = `keepbench_${origin}_${port}`;
  const fallbacks = Object.entries(headers).map(([name, value]) => {
    const key = name.toLowerCase().replaceAll('-', '_');
    const variable = `$kb_${origin}_${key}`;
    return {
      map: `map $upstream_http_${key} ${variable} { "" ${quoted(value)}; }`,
      header: `add_header ${name} ${variable} always;`,
    };
  });
  return {
    shared: [
      block(`upstream ${upstream}`, `server ${host}:${port} max_fails=0;`, 'keepalive 32;'),
      '',
      "# Each is empty when keepbench has sent the header itself, and the policy's value on nginx's own errors.",
      fallbacks.map(({ map }) => map),
      '',
    ],
    host: [
      fallbacks.map(({ header }) => header),
      '',
      block(
        'location /',
        '# Put no add_header here: it would replace all of those above.',
        `proxy_pass http://${upstream};`,
        'proxy_http_version 1.1;',
        'proxy_set_header Connection "";',
        'proxy_set_header Host $host;',
      ),
    ],
  };
}
