import { block, type Lines, quoted } from './syntax.js';

export interface Listening {
  /** Addresses as nginx spells them, such as `*` or `[::]`. */
  addresses: string[];
  /** Holds `HOST/fullchain.pem` and `HOST/privkey.pem`. */
  certificates: string;
}

const TEXT_TYPES = 'text/plain text/css text/javascript application/json application/atom+xml image/svg+xml';

function tls({ hostname }: URL, { certificates }: Listening): Lines {
  return [
    `ssl_certificate ${quoted(`${certificates}/${hostname}/fullchain.pem`)};`,
    `ssl_certificate_key ${quoted(`${certificates}/${hostname}/privkey.pem`)};`,
    'ssl_protocols TLSv1.2 TLSv1.3;',
    'ssl_ciphers ECDHE+AESGCM:ECDHE+CHACHA20;',
  ];
}

export function virtualHost(url: URL, listening: Listening, ...body: Lines): Lines {
  const secure = url.protocol === 'https:';
  const port = url.port || (secure ? '443' : '80');
  return block(
    'server',
    listening.addresses.map((address) => `listen ${address}:${port}${secure ? ' ssl' : ''};`),
    `server_name ${url.hostname};`,
    secure ? tls(url, listening) : [],
    'server_tokens off;',
    'gzip on;',
    'gzip_vary on;',
    `gzip_types ${TEXT_TYPES};`,
    '# Both are inherited from the http block. One would obey commands in what a model wrote; the other would cache it.',
    'ssi off;',
    'expires off;',
    '',
    body,
  );
}

/** Sends port 80 to a host that is on the usual TLS port. */
export function redirectToTls(url: URL, { addresses }: Listening, headers: Lines): Lines {
  if (url.protocol !== 'https:' || url.port) return [];
  const listen = addresses.map((address) => `listen ${address}:80;`);
  const redirect = `return 301 ${url.origin}$request_uri;`;
  return ['', block('server', listen, `server_name ${url.hostname};`, 'server_tokens off;', headers, redirect)];
}
