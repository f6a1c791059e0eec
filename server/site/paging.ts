import { KeepbenchError } from '../../rig/records/errors.js';
import type { Holdings } from '../holdings/holdings.js';
import type { PageRequest, Route } from './route.js';

export interface Paged<Item> {
  items: Item[];
  /** From 1. */
  page: number;
  pages: number;
  total: number;
}

export function pageCount(total: number, size: number): number {
  return Math.max(1, Math.ceil(total / size));
}

export function wholeNumber(name: string, text: string, most: number): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
  throw new KeepbenchError('usage', `"${text}" cannot be a ${name}.`, `Give a whole number from 1 to ${most}.`);
}

/** The page asked for by `/page/N` or `?page=N`; null past the end. */
export function pageOf<Item>(all: readonly Item[], size: number, { params, query }: PageRequest): Paged<Item> | null {
  const page = wholeNumber('page', params.page ?? (query.get('page') || '1'), 1e9);
  const pages = pageCount(all.length, size);
  return page > pages ? null : { items: all.slice((page - 1) * size, page * size), page, pages, total: all.length };
}

/** Pages are paths, so that they work in an export too: `/runs/page/2` and `/api/runs/page/2.json`. */
export function pagePath(path: string, page: number | ':page'): string {
  return page === 1 ? path : path.replace(/(\.json)?$/, `/page/${page}$1`);
}

/** The address of another page of the same list, with the same filters. */
export function pageAddress(path: string, page: number, query: URLSearchParams): string {
  const kept = new URLSearchParams([...query].filter(([name, value]) => name !== 'page' && value !== ''));
  return pagePath(path, page) + (kept.size > 0 ? `?${kept}` : '');
}

interface PagedRoute {
  path: string;
  size: number;
  render: Route['render'];
  /** Each list's first page, with the number of items in the list. */
  lists(holdings: Holdings): [path: string, total: number][];
}

export function pagedRoutes({ path, size, render, lists }: PagedRoute): Route[] {
  const paths = (holdings: Holdings): string[] =>
    lists(holdings).flatMap(([first, total]) =>
      Array.from({ length: pageCount(total, size) }, (_, index) => pagePath(first, index + 1)),
    );
  return [
    { path, render, paths },
    { path: pagePath(path, ':page'), render },
  ];
}
