import { KeepbenchError } from '../../rig/records/errors.js';
import type { Holdings } from '../holdings/holdings.js';
import type { Eventually, PageRequest, Route } from './route.js';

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
export function placeOf(
  total: number,
  size: number,
  { params, query }: PageRequest,
): Omit<Paged<unknown>, 'items'> | null {
  const page = wholeNumber('page', params.page ?? (query.get('page') || '1'), 1e9);
  const pages = pageCount(total, size);
  return page > pages ? null : { page, pages, total };
}

export function pageOf<Item>(all: readonly Item[], size: number, request: PageRequest): Paged<Item> | null {
  const place = placeOf(all.length, size, request);
  return place && { ...place, items: all.slice((place.page - 1) * size, place.page * size) };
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

/** A list's first page, with the number of items in the list. */
export type List = [path: string, total: number];

export function pagesOfList([first, total]: List, size: number): string[] {
  return Array.from({ length: pageCount(total, size) }, (_, index) => pagePath(first, index + 1));
}

interface PagedRoute extends Pick<Route, 'path' | 'render' | 'since'> {
  size: number;
  lists(holdings: Holdings): Eventually<List[]>;
}

export function pagedRoutes({ path, size, render, lists, since }: PagedRoute): Route[] {
  const paths = async (holdings: Holdings): Promise<string[]> =>
    (await lists(holdings)).flatMap((list) => pagesOfList(list, size));
  return [
    { path, render, paths, since },
    { path: pagePath(path, ':page'), render },
  ];
}
