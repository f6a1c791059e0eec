import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Archive } from '../archive/archive.js';
import type { SiteConfig } from './config.js';

export interface Site {
  archive: Archive;
  config: SiteConfig;
  /** What goes before every path: empty unless the site is hosted in a folder. */
  base: string;
}

export const SiteContext = createContext<Site | null>(null);

export function useSite(): Site {
  const site = useContext(SiteContext);
  if (!site) throw new Error('A page was rendered outside its layout.');
  return site;
}

export function basePath(config: SiteConfig): string {
  return new URL(config.siteUrl).pathname.replace(/\/$/, '');
}
