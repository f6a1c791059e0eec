import { MAX_GRAPH_STEPS, OverLimit } from '../limits.js';

/** A directed graph with a budget of steps over all of its searches, so that no file can stall them. */
export class Graph<Vertex> {
  private readonly edges = new Map<Vertex, Vertex[]>();
  private steps = 0;

  link(from: Vertex, to: Vertex): void {
    this.spend();
    if (!this.edges.get(from)?.push(to)) this.edges.set(from, [to]);
  }

  /** The vertices that can be reached from these, which are among them. */
  reach(starts: Vertex[]): Set<Vertex> {
    const reached = new Set(starts);
    for (const vertex of reached) {
      for (const next of this.edges.get(vertex) ?? []) {
        this.spend();
        reached.add(next);
      }
    }
    return reached;
  }

  successors(vertex: Vertex): Vertex[] {
    return this.edges.get(vertex) ?? [];
  }

  private spend(): void {
    if (++this.steps > MAX_GRAPH_STEPS) throw new OverLimit(`following its calls takes over ${MAX_GRAPH_STEPS} steps.`);
  }
}
