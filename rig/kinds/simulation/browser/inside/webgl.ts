type Context = WebGLRenderingContext;
type Method = (this: Context, ...args: unknown[]) => unknown;

const DRAWING = ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];
/** Calls after which a frame that nobody looks at may still matter to the page. */
const READING = ['readPixels', 'copyTexImage2D', 'copyTexSubImage2D', 'beginTransformFeedback', 'beginQuery'];
/** How many frames in a row a canvas must be redrawn before it is expected to be redrawn in the next. */
const STEADY_FRAMES = 2;

interface Habits {
  onScreen: boolean;
  needsEveryFrame: boolean;
  lastFrame: number;
  streak: number;
}

/**
 * Drawing WebGL without a graphics card is nearly all of a 3D page's cost. The browser discards such a canvas
 * after each frame, so a frame that is not photographed need not be drawn. The page's scripts all still run.
 */
export class UnseenFrames {
  private frame = 0;
  private unseen = false;
  private readonly habits = new WeakMap<Context, Habits>();

  begin(frame: number, unseen: boolean): void {
    this.frame = frame;
    this.unseen = unseen;
  }

  install(): void {
    for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
      for (const name of DRAWING) this.intercept(prototype, name, (habits) => !this.canSkip(habits));
      for (const name of READING) {
        this.intercept(prototype, name, (habits) => {
          habits.needsEveryFrame = true;
          return true;
        });
      }
      this.intercept(prototype, 'bindFramebuffer', (habits, [target, framebuffer]) => {
        if (target !== WebGL2RenderingContext.READ_FRAMEBUFFER) habits.onScreen = !framebuffer;
        return true;
      });
    }
  }

  private canSkip(habits: Habits): boolean {
    if (!habits.onScreen || habits.needsEveryFrame) return false;
    if (habits.lastFrame !== this.frame) habits.streak = habits.lastFrame === this.frame - 1 ? habits.streak + 1 : 0;
    habits.lastFrame = this.frame;
    return this.unseen && habits.streak >= STEADY_FRAMES;
  }

  private habitsOf(context: Context): Habits {
    const habits = this.habits.get(context) ?? {
      onScreen: true,
      needsEveryFrame: context.getContextAttributes()?.preserveDrawingBuffer === true,
      lastFrame: -2,
      streak: 0,
    };
    this.habits.set(context, habits);
    return habits;
  }

  private intercept(prototype: object, name: string, proceed: (habits: Habits, args: unknown[]) => boolean): void {
    const methods = prototype as Record<string, Method | undefined>;
    const real = methods[name];
    if (!real) return;
    const habitsOf = (context: Context): Habits => this.habitsOf(context);
    methods[name] = function (...args) {
      return proceed(habitsOf(this), args) ? real.apply(this, args) : undefined;
    };
  }
}
