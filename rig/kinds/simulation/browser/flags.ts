// Chromium's whole command line is here, so that no upgrade of a library can change what a released scorer sees.

const NO_NETWORK = [
  // Applies to numeric addresses too. What a page may have is handed to it before any lookup.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-updater-scheduler',
  '--disable-edgeupdater',
  '--disable-breakpad',
  '--metrics-recording-only',
  '--disable-sync',
  '--disable-quic',
];

const UNATTENDED = [
  '--headless',
  '--remote-debugging-pipe',
  '--no-startup-window',
  '--no-first-run',
  '--no-default-browser-check',
  '--no-service-autorun',
  '--mute-audio',
  '--disable-extensions',
  '--disable-component-extensions-with-background-pages',
  '--disable-default-apps',
  '--disable-hang-monitor',
  '--disable-infobars',
  '--disable-popup-blocking',
  '--disable-prompt-on-repost',
  '--disable-search-engine-choice-screen',
  '--disable-stack-profiler',
  '--password-store=basic',
  '--use-mock-keychain',
  // Skips a test of the graphics card.
  '--optimization-guide-performance-class=8',
  // On Windows it would otherwise start again as another process, without our pipe.
  '--do-not-de-elevate',
  '--edge-skip-compat-layer-relaunch',
  // A container's /dev/shm is often too small for it.
  '--disable-dev-shm-usage',
];

// Every tab acts as the one in front on a desktop with a mouse, with none of the browser's experiments.
const SAME_BEHAVIOUR = [
  '--disable-field-trial-config',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  '--disable-ipc-flooding-protection',
  '--disable-back-forward-cache',
  '--allow-pre-commit-input',
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
  '--enable-features=CDPScreenshotNewSurface,SkipListAccountsWithoutGaiaCookies',
];

// Software rendering gives the same pixels whatever the graphics card, and WebGL on a machine with none.
const SAME_PIXELS = [
  '--disable-gpu-compositing',
  '--disable-accelerated-2d-canvas',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-partial-raster',
  '--disable-threaded-animation',
  '--disable-checker-imaging',
  '--force-color-profile=srgb',
  '--hide-scrollbars',
];

// The browser holds no other site and no cookie, so a new process for each document would only cost time.
// Each tab still has a sandboxed process of its own.
const QUICK_NAVIGATION = [
  '--disable-site-isolation-trials',
  '--disable-features=RenderDocument,PaintHolding,SpareRendererForSitePerProcess,InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,MediaRouter,OptimizationHints',
];

export function flagsFor(profile: string): string[] {
  // Chromium refuses to use its sandbox as root.
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const always = [...NO_NETWORK, ...UNATTENDED, ...SAME_BEHAVIOUR, ...SAME_PIXELS, ...QUICK_NAVIGATION];
  return [`--user-data-dir=${profile}`, ...always, ...sandbox];
}
