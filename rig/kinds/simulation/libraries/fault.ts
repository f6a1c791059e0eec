/** A library could not be had, through no mistake of the page's. Scores that need it are `check_failed`. */
export class LibraryFault extends Error {
  override readonly name = 'LibraryFault';
}
