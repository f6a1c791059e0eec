import * as z from 'zod';
import { KeepbenchError } from '../../records/errors.js';

const address = z.url({ protocol: /^https?$/ }).max(500);

/** Besides the records, the only thing that pages depend on. It is served at `/site.json`, for auditors. */
export const siteConfigSchema = z.object({
  /** The version of keepbench that rendered the pages. */
  tool: z.string().max(100),
  /** `private` and `public` are the live server. `static` is an export, where no query string is ever read. */
  mode: z.enum(['private', 'public', 'static']),
  title: z.string().max(200),
  /** With no closing slash. It may have a path, under which every link is then written. */
  siteUrl: address,
  artifactUrl: address,
});
export type SiteConfig = z.infer<typeof siteConfigSchema>;

export const CONFIG_PATH = '/site.json';
export const DEFAULT_TITLE = 'keepbench';

export function parseTitle(title: string): string {
  if (title.trim() && siteConfigSchema.shape.title.safeParse(title).success) return title.trim();
  throw new KeepbenchError('usage', '--title is empty or too long.', 'Give a name of 1 to 200 characters.');
}
