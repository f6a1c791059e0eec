type Context = WebGLRenderingContext;
type Method = (this: Context, ...args: unknown[]) => unknown;

/** Each call that draws, with the position of its count of vertices. */
const DRAWING = { drawArrays: 2, drawElements: 1, drawArraysInstanced: 2, drawElementsInstanced: 1 };
/** Calls after which a frame that nobody looks at may still matter to the page. */
const READING = ['readPixels', 'copyTexImage2D', 'copyTexSubImage2D', 'beginTransformFeedback', 'beginQuery'];
/** How many frames in a row a surface must be redrawn before it is expected to be redrawn in the next. */
const STEADY_FRAMES = 2;
const QUAD_VERTICES = 6;

/** The canvas itself, or a framebuffer. */
interface Surface {
  /** Its content is thrown away on every frame: true of the canvas, and of a framebuffer whose depth is cleared. */
  disposable: boolean;
  /** One frame's content may feed the next, as in a simulation that runs in a shader. */
  needsEveryFrame: boolean;
  lastFrame: number;
  streak: number;
}

interface Canvas {
  screen: Surface;
  current: Surface;
  isRead: boolean;
}

function newSurface(disposable: boolean): Surface {
  return { disposable, needsEveryFrame: false, lastFrame: -2, streak: 0 };
}

/**
 * Drawing WebGL without a graphics card is nearly all of a 3D page's cost. So a frame that is not photographed is
 * not drawn on surfaces that start afresh each frame: the canvas and shadow maps. The page's scripts all still run.
 */
export class UnseenFrames {
  private frame = 0;
  private unseen = false;
  private readonly canvases = new WeakMap<Context, Canvas>();
  private readonly framebuffers = new WeakMap<object, Surface>();

  begin(frame: number, unseen: boolean): void {
    this.frame = frame;
    this.unseen = unseen;
  }

  install(): void {
    this.intercept('bindFramebuffer', (canvas, [target, framebuffer]) => {
      if (target !== WebGL2RenderingContext.READ_FRAMEBUFFER) canvas.current = this.surfaceOf(canvas, framebuffer);
      return true;
    });
    this.intercept('clear', (canvas, [bits]) => {
      if (Number(bits) & WebGLRenderingContext.DEPTH_BUFFER_BIT) canvas.current.disposable = true;
      return this.mustDraw(canvas);
    });
    for (const [name, countAt] of Object.entries(DRAWING)) {
      this.intercept(name, (canvas, args) => {
        const isShaderPass = canvas.current !== canvas.screen && Number(args[countAt]) <= QUAD_VERTICES;
        if (isShaderPass) canvas.current.needsEveryFrame = true;
        return this.mustDraw(canvas);
      });
    }
    for (const name of READING) {
      this.intercept(name, (canvas) => {
        canvas.isRead = true;
        return true;
      });
    }
  }

  private mustDraw({ current: surface, isRead }: Canvas): boolean {
    if (surface.lastFrame !== this.frame)
      surface.streak = surface.lastFrame === this.frame - 1 ? surface.streak + 1 : 0;
    surface.lastFrame = this.frame;
    return !this.unseen || isRead || !surface.disposable || surface.needsEveryFrame || surface.streak < STEADY_FRAMES;
  }

  private surfaceOf(canvas: Canvas, framebuffer: unknown): Surface {
    if (!framebuffer || typeof framebuffer !== 'object') return canvas.screen;
    const surface = this.framebuffers.get(framebuffer) ?? newSurface(false);
    this.framebuffers.set(framebuffer, surface);
    return surface;
  }

  private canvasOf(context: Context): Canvas {
    const known = this.canvases.get(context);
    if (known) return known;
    const screen = {
      ...newSurface(true),
      needsEveryFrame: context.getContextAttributes()?.preserveDrawingBuffer === true,
    };
    const canvas = { screen, current: screen, isRead: false };
    this.canvases.set(context, canvas);
    return canvas;
  }

  /** `proceed` sees each call of the method, and says whether the browser should get it too. */
  private intercept(name: string, proceed: (canvas: Canvas, args: unknown[]) => boolean): void {
    const canvasOf = (context: Context): Canvas => this.canvasOf(context);
    for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
      const methods = prototype as unknown as Record<string, Method | undefined>;
      const real = methods[name];
      if (!real) continue;
      methods[name] = function (...args) {
        return proceed(canvasOf(this), args) ? real.apply(this, args) : undefined;
      };
    }
  }
}
