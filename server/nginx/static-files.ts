import { ARTIFACT_HEADERS, LIBRARY_TYPES, OTHER_TYPE, VIEW_TYPE } from '../../rig/kinds/simulation/view/policy.js';
import { ARTIFACT_FOLDER, SITE_FOLDER } from '../../rig/publication/archive/addresses.js';
import { GZIP_SUFFIX } from '../../rig/store/blob-forms.js';
import { GONE_SUFFIX } from '../export/withdrawals.js';
import { blobPath, thumbnailPath } from '../site/paths.js';
import { BLOB_HEADERS, BLOB_TYPE, siteHeaders } from '../site/site-policy.js';
import { addHeaders, block, type HeaderSet, type Lines, quoted } from './syntax.js';

const HASH = '[0-9a-f]{64}';
const FILE_OR_404 = 'try_files $uri =404;';

const SITE_TYPES = {
  html: 'text/html',
  css: 'text/css',
  js: 'text/javascript',
  json: 'application/json',
  xml: 'application/atom+xml',
  svg: 'image/svg+xml',
  png: 'image/png',
  txt: 'text/plain',
  tar: 'application/x-tar',
};

/** The charset is left to the `charset` directive: gzip does not recognise a type that has one. */
const withoutCharset = (type: string): string => type.replace(/;.*/, '');

function typed(type: string): Lines {
  return ['types { }', `default_type ${withoutCharset(type)};`];
}

function typedByExtension(types: Readonly<Record<string, string>>, otherwise: string): Lines {
  const lines = Object.entries(types).map(([extension, type]) => `${withoutCharset(type)} ${extension};`);
  return [block('types', lines), `default_type ${otherwise};`];
}

function folder(root: string, headers: HeaderSet): Lines {
  return [
    `root ${quoted(root)};`,
    'charset utf-8;',
    'charset_types text/plain text/css text/javascript application/json application/atom+xml;',
    '',
    '# A location with any add_header of its own inherits none of these, so each such location has the whole set.',
    addHeaders(headers),
    '',
  ];
}

function reasonOfWithdrawal(pattern: string): Lines {
  return block(`location ~ "^${pattern}\\${GONE_SUFFIX}$"`, 'internal;', typed('text/plain'));
}

/** Files named by hash. One that was withdrawn has left its reason beside it. */
function withdrawable(pattern: string, type: string, headers: HeaderSet): Lines {
  return [
    block(
      `location ~ "^${pattern}$"`,
      addHeaders(headers),
      typed(type),
      `error_page 410 $uri${GONE_SUFFIX};`,
      `if (-f $request_filename${GONE_SUFFIX}) { return 410; }`,
      FILE_OR_404,
    ),
    reasonOfWithdrawal(pattern),
  ];
}

/** A blob is kept plain or as a `.gz` file. Its own address gives the exact bytes of either. */
function blobs(headers: HeaderSet): Lines {
  const gone = `$kb_blob${GONE_SUFFIX}`;
  return [
    block(
      `location ~ "^(?<kb_blob>${blobPath(HASH)})(\\${GZIP_SUFFIX})?$"`,
      addHeaders(headers),
      typed(BLOB_TYPE),
      `error_page 410 ${gone};`,
      `if (-f $document_root${gone}) { return 410; }`,
      '# Sends the .gz file as it is to a client that accepts gzip, and inflates it for any other.',
      'gzip_static always;',
      'gunzip on;',
      'log_not_found off;',
    ),
    reasonOfWithdrawal(blobPath(HASH)),
  ];
}

export function exportedSite(exported: string, artifactUrl: string): Lines {
  const data = siteHeaders('data', artifactUrl);
  return [
    folder(`${exported}/${SITE_FOLDER}`, data),
    typedByExtension(SITE_TYPES, BLOB_TYPE),
    'error_page 404 /404.html;',
    '',
    '# Such as a .git folder beside the pages.',
    block('location ~ /\\.(?!well-known/)', 'return 404;'),
    blobs({ ...data, ...BLOB_HEADERS }),
    withdrawable(thumbnailPath(HASH).replace('.', '\\.'), SITE_TYPES.png, data),
    block('location ~ ^/embed/.+\\.html$', addHeaders(siteHeaders('embed', artifactUrl)), FILE_OR_404),
    block('location ~ \\.html$', addHeaders(siteHeaders('page', artifactUrl)), FILE_OR_404),
    block('location /log/', typed('text/plain'), FILE_OR_404),
    block('location /', 'try_files $uri $uri.json $uri/index.json $uri/index.html;'),
  ];
}

export function exportedArtifacts(exported: string): Lines {
  return [
    folder(`${exported}/${ARTIFACT_FOLDER}`, ARTIFACT_HEADERS),
    withdrawable(`/a/${HASH}`, VIEW_TYPE, ARTIFACT_HEADERS),
    block('location /lib/', typedByExtension(LIBRARY_TYPES, OTHER_TYPE), FILE_OR_404),
    block('location /', 'return 404;'),
  ];
}
