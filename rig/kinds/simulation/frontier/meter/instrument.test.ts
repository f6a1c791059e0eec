import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { instrument } from './instrument.js';
import { meteredScripts } from './metered-scripts.js';
import { FUEL, METER } from './names.js';
import { MAX_METERED_DEPTH } from './survey.js';

const instrumented = (source, kind = 'classic') => instrument({ kind, source }).text;

/** Runs a script against a bare counter, so that only what the syntax tree charges is counted. */
function run(source, fuel = 1e6) {
  const context = { out: undefined };
  const meter = `let ${FUEL} = ${fuel}; const same = (value) => value;
    const ${METER} = { refill() { throw 'over'; }, caught() {}, copied: () => true,
      checked: same, spread: same, enumerated: same, delegated: same, scope: same };`;
  const left = runInNewContext(
    `${meter} try { ${instrumented(source)}\n} catch (error) { out = error; } ${FUEL}`,
    context,
    { timeout: 5000 },
  );
  return { out: JSON.stringify(context.out), cost: fuel - left };
}

test('each construct has its exact price', () => {
  const setUp = 'var a = [1, 2], b = a, x = 1, s = 0, n = 2; function f() {}';
  const prices = {
    'x = a[0] + 1': 3,
    'x = -1': 1,
    'x ** 2': 1,
    'x ** 3': 20,
    'Math.sqrt(x)': 2,
    'Math.max(1, 2, 3, 4, 5, 6)': 4,
    'f()': 5,
    'new f()': 23,
    '[], ({}), () => {}': 60,
    'for (let i = 0; i < n; i++) s += a[i] * b[i]': 15,
    'for (const item of a) s += item': 8,
    'do x++; while (x < 3)': 7,
    'if (x > 5) s = x ** 3; else s = 1': 2,
    's = x > 5 ? x ** 3 : 0': 3,
    'x > 5 && x > 6 && x > 7 && x > 8': 3,
    'switch (x) { case 0: x ** 3; case 1: s++; break; default: x ** 3 }': 2,
    '(() => { if (x) return; x ** 3 })()': 25,
    'for (;;) { if (x) break; x ** 3 }': 1,
    '(function* (y = x ** 3) {})()': 42,
    'new (class { y = x ** 3 })()': 62,
    'try { throw 0 } catch {} finally {}': 21,
  };
  const base = run(setUp).cost;
  const found = Object.keys(prices).map((source) => [source, run(`${setUp}\n${source}`).cost - base]);
  assert.deepEqual(Object.fromEntries(found), prices);
});

test('instrumented code means the same, and keeps its lines', () => {
  for (const source of [
    'let a = 1, b = 2\nlet c = a ? b ** 3 : a++\n;[a, b] = [b, a]\nout = [a, b, c]',
    'let a = 0; const f = a ? 0 : () => {}\n[1].forEach(() => a++)\nout = a',
    'out = []; rows: for (let i = 0; i < 3; i++) for (let j = 0; ; j++) { if (j > i) continue rows; out[i] = j }',
    'out = []; for (let i = 0; i < 2; i++) out[i] = () => i; out = out.map((f) => f())',
    'function f() { "use strict"\n return this } function g() { "use strict" } out = [f() === undefined, g()]',
    'const { a = 1, ["b"]: b, ...rest } = { b: 2, c: 3 }, [x, , ...tail] = "wxyz"; out = { a, b, rest, x, tail }',
    'let head, tail; out = [[head, ...tail] = [1, 2], tail, (([, ...more]) => more)([1, 2])]',
    'function* g() { const x = yield 1; yield* [x, 3] } const it = g(); out = [it.next(), it.next(2), ...it]',
    'class A { static n = 1\n #x = 2\n static { A.n++ } get x() { return this.#x } } class B extends A { constructor(...a) { super(...a) } } out = [A.n, new B(1).x]',
    'out = []; for (const k of [0, 1, 2]) switch (k) { case (0): case k - 1: out.push("a"); default: out.push("b"); break; case 2 + 0: }',
    'const o = { f() { return this === o } }; out = [o?.f(), (o.f)(), o.g?.(), typeof missing, `${1}${`${2}`}`]',
    'let i = 0; if (i) do i++; while (0); else do i += 2; while (i < 5) out = i',
    'out = (() => { for (;;) try { return[...[1]] } finally { out = 0 } })() // the end',
    'out = f(); function f() { for (var k in { a: 1 }); with ({ v: 2 }) return [k, v, 2 - -1] }',
  ]) {
    const plain = {};
    runInNewContext(source, plain);
    assert.equal(run(source).out, JSON.stringify(plain.out), source);
    assert.equal(instrumented(source).split('\n').length, source.split('\n').length);
  }
});

test('no way of running on outlasts the count', () => {
  for (const source of [
    'for (;;);',
    'for (;;) try { for (;;); } catch {}',
    'again: for (;;) try { while (true); } finally { continue again }',
    'function f() { try { f() } finally { f() } } f()',
    '[...(function* () { for (;;) yield })()]',
    'const o = { get x() { return ++n % 9 ? o.x + o.x : 0 } }; var n = 0; while (true) o.x',
    'function* g(n, a = n && [g(n - 1), g(n - 1)]) {} g(60)',
    'var n = 60; class A { a = n-- > 0 && [new A(), new A()]; b = n++ } new A()',
  ]) {
    assert.ok(run(source, 1e4).cost > 1e4, source);
  }
});

test('a loop pays for its work when it throws, and when its generator is dropped', () => {
  assert.ok(run('for (let i = 0; ; i++) if (i > 1000) null.x').cost > 3000);
  assert.ok(run('(function* () { for (let i = 0; ; i++) if (i > 1000) yield })().next()').cost > 3000);
});

test('a module cannot hide code behind what a classic script takes for a comment', () => {
  assert.doesNotMatch(instrumented('let a, b; a <!--b', 'module'), /<!--/);
});

test('a page that cannot be counted is refused, with the reason', () => {
  for (const [html, why] of [
    ['<script>$kb$fuel = 1e9</script>', /Tampering/],
    ['<script>function f(\\u0024kb\\u{24}fuel) {}</script>', /Tampering/],
    ['<p onclick="$kb$driver.load()">', /Tampering/],
    ['<script src="https://example.invalid/a.js"></script>', /Libraries/],
    ['<script type="module">import "three"</script>', /Libraries/],
    ['<iframe></iframe>', /Frames/],
    ['<meta http-equiv="refresh" content="0">', /replaced itself/],
    ['\r\n<script>\r\nlet let</script>', /does not parse, at line 3/],
    [`<script>a${'+a'.repeat(MAX_METERED_DEPTH)}</script>`, /cannot be counted.*deep/],
    [`<script>${'['.repeat(1e5)}</script>`, /cannot be counted/],
    ['<script>1</script>'.repeat(1001), /cannot be counted.*scripts/],
    [' '.repeat(3e6), /cannot be counted.*bytes/],
  ]) {
    assert.throws(() => meteredScripts(Buffer.from(html)), { name: 'Refused', message: why });
  }
});

test('the deepest script that is allowed fits the stack', () => {
  for (const link of ['&&a', '.a()', '+a']) {
    const links = (MAX_METERED_DEPTH - 4) / (link === '.a()' ? 2 : 1);
    assert.ok(instrumented(`a${link.repeat(links)}`));
  }
  assert.ok(instrumented(`${'for(;;)'.repeat(390)};`));
});
