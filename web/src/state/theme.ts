import { remembered, Store } from './store.ts';

const chosen = remembered('theme');
const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const system = () => (prefersDark.matches ? 'dark' : 'light');

export const theme = new Store('');

function apply(): void {
  document.documentElement.dataset.theme = chosen.value ?? system();
  theme.set(chosen.value ?? system());
}

chosen.subscribe(apply);
prefersDark.addEventListener('change', apply);
apply();

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  const other = theme.value === 'dark' ? 'light' : 'dark';
  chosen.set(other === system() ? null : other);
}
