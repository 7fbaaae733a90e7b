import { describe, expect, test } from 'vitest';
import { canvasHeight, lineHeight, scrollTopFor, windowAt } from '../../web/src/views/log/window.ts';

const viewport = 600;

describe.each([1, 25, 5000, 1_000_000, 40_000_000])('a log of %i lines', (lines) => {
  test('fits within the tallest element that browsers allow', () => {
    expect(canvasHeight(lines)).toBeLessThan(17_000_000);
  });

  test.each([1, Math.ceil(lines / 3), lines])('opens with line %i on screen, and draws few others', (line) => {
    const scrollTop = Math.round(scrollTopFor(line, lines, viewport));
    const { first, last, top } = windowAt(scrollTop, lines, viewport);
    const place = top + (line - first) * lineHeight - scrollTop;
    expect(first).toBeLessThanOrEqual(line);
    expect(last).toBeGreaterThanOrEqual(line);
    expect(last - first).toBeLessThan(100);
    expect(place).toBeGreaterThanOrEqual(0);
    expect(Math.round(place) + lineHeight).toBeLessThanOrEqual(viewport);
  });
});
