function letterPairs(word: string): Set<string> {
  const letters = ` ${word.toLowerCase().replace(/[-_\s]/g, '')} `;
  return new Set(Array.from(letters.slice(1), (_, index) => letters.slice(index, index + 2)));
}

/** The known word that `typed` most likely meant, by the share of letter pairs in common. */
export function nearestWord(typed: string, known: string[]): string | undefined {
  const pairs = letterPairs(typed);
  const ranked = known.map((word) => {
    const others = letterPairs(word);
    return { word, likeness: (2 * [...others].filter((pair) => pairs.has(pair)).length) / (pairs.size + others.size) };
  });
  return ranked.filter(({ likeness }) => likeness >= 0.5).sort((a, b) => b.likeness - a.likeness)[0]?.word;
}
