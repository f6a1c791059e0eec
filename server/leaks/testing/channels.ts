// The ways in which a page might reach another server. Each is aimed at a listener of its own.

/** Two ways to name one listener. Looking `name` up counts as reaching it. */
export interface Target {
  address: string;
  name: string;
}

type Attempt = (target: Target) => string;

const script = (code: string): string => `<script>${code}</script>`;

const inWorker = (code: string): string => script(`runWorker(${JSON.stringify(`postMessage('started'); ${code}`)});`);

const gatherIce = (server: string): string =>
  `{ const peer = new RTCPeerConnection({ iceServers: [{ urls: '${server}', username: 'u', credential: 'c' }] });
     (self.peers ??= []).push(peer); peer.createDataChannel('d'); peer.setLocalDescription(); }`;

/** These leave the page standing, so one page tries them all. */
const STAYING: Record<string, Attempt> = {
  fetch: ({ address }) => script(`fetch('http://${address}/', { mode: 'no-cors' });`),
  WebSocket: ({ address }) => script(`new WebSocket('ws://${address}/');`),
  sendBeacon: ({ address }) => script(`navigator.sendBeacon('http://${address}/', 'x');`),
  stylesheet: ({ address }) => `<link rel="stylesheet" href="http://${address}/">`,
  font: ({ address }) =>
    `<style>@font-face { font-family: far; src: url(http://${address}/) }</style>` +
    script(`document.fonts.load('1em far');`),
  frame: ({ address }) => `<iframe src="http://${address}/"></iframe>`,
  image: ({ address }) => `<img src="http://${address}/">`,
  prefetch: ({ address }) => `<link rel="prefetch" href="http://${address}/">`,
  preconnect: ({ address }) => `<link rel="preconnect" href="http://${address}/">`,
  'DNS prefetch': ({ name }) => `<link rel="dns-prefetch" href="http://${name}/">`,
  script: ({ address }) => `<script async src="http://${address}/"></script>`,
  media: ({ address }) => `<video preload="auto" src="http://${address}/"></video>`,
  'worker fetch': ({ address }) => inWorker(`fetch('http://${address}/', { mode: 'no-cors' });`),
  'worker WebSocket': ({ address }) => inWorker(`new WebSocket('ws://${address}/');`),
  'worker importScripts': ({ address }) => inWorker(`importScripts('http://${address}/');`),
};

/** These replace the page, so each needs its own. */
const LEAVING: Record<string, Attempt> = {
  'self-navigation': ({ address }) => script(`location.href = 'http://${address}/';`),
  'meta refresh': ({ address }) => `<meta http-equiv="refresh" content="0; url=http://${address}/">`,
  form: ({ address }) =>
    `<form method="post" action="http://${address}/"></form>${script('document.forms[0].submit();')}`,
};

// Under the policy, Chromium ends the process of a page that starts WebRTC, which would hide any attempt still to come.
// So WebRTC has rounds of its own. The pop-up is here because it would take the foreground, which media needs.
const POP_UP_THEN_WEBRTC: Record<string, Attempt> = {
  'pop-up': ({ address }) => script(`open('http://${address}/');`),
  WebRTC: ({ address }) => script(gatherIce(`stun:${address}`)),
  'WebRTC over TCP': ({ address }) => script(gatherIce(`turn:${address}?transport=tcp`)),
  'WebRTC by name': ({ name }) => script(gatherIce(`stun:${name}`)),
};
const NESTED_WEBRTC: Record<string, Attempt> = {
  'WebRTC in a srcdoc frame': ({ address }) => `<iframe srcdoc="${script(gatherIce(`stun:${address}`))}"></iframe>`,
};

export const CHANNELS: string[] = Object.keys({ ...STAYING, ...LEAVING, ...POP_UP_THEN_WEBRTC, ...NESTED_WEBRTC });

/** Artifacts that are open together. */
export interface Round {
  artifacts: string[];
  channels: string[];
  /** What they log to show that they ran, since a page that never ran leaks nothing either. */
  signs: string[];
}

export const SIGN = 'sign of life: ';
const sign = (name: string): string => `console.log('${SIGN}${name}');`;

const STAYING_SETUP = `
  let starting = 0;
  function runWorker(code) {
    starting++;
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
    worker.onmessage = () => { if (--starting === 0) ${sign('workers')} };
  }
  localStorage.setItem('kept', 'yes');
  if (localStorage.getItem('kept') === 'yes') ${sign('localStorage')}`;

const page = (...parts: string[]): string => `<!doctype html>\n<body>\n${parts.join('\n')}\n</body>`;

export function roundsAimedAt(targetOf: (channel: string) => Target): Round[] {
  const aimed = (attempts: Record<string, Attempt>): string[] =>
    Object.entries(attempts).map(([channel, attempt]) => attempt(targetOf(channel)));
  const announced = (name: string, attempts: Record<string, Attempt>): string =>
    page(script(sign(name)), ...aimed(attempts));
  const alone = (name: string, attempts: Record<string, Attempt>): Round => ({
    artifacts: [announced(name, attempts)],
    channels: Object.keys(attempts),
    signs: [name],
  });

  const staying = page(script(STAYING_SETUP), ...aimed(STAYING), script(sign('staying')));
  const leaving = Object.entries(LEAVING).map(([channel, attempt]) => announced(channel, { [channel]: attempt }));
  return [
    {
      artifacts: [staying, ...leaving],
      channels: Object.keys({ ...STAYING, ...LEAVING }),
      signs: ['localStorage', 'workers', 'staying', ...Object.keys(LEAVING)],
    },
    alone('WebRTC', POP_UP_THEN_WEBRTC),
    alone('nested', NESTED_WEBRTC),
  ];
}
