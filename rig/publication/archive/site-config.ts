import type { Archive } from './archive.js';
import { CONFIG_PATH, type SiteConfig, siteConfigSchema } from './config.js';

const MAX_CONFIG_BYTES = 2 ** 20;

export const SITE_CONFIG_FILE = CONFIG_PATH.slice(1);

/** What a site says that its pages were made with; null when the file is missing or malformed. */
export async function readSiteConfig(archive: Archive): Promise<SiteConfig | null> {
  const bytes = await archive.get(SITE_CONFIG_FILE, MAX_CONFIG_BYTES);
  try {
    return siteConfigSchema.parse(JSON.parse(String(bytes)));
  } catch {
    return null;
  }
}
