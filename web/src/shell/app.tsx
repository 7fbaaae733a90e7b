import { contact, token } from '../api/client.ts';
import { type Report, useReport } from '../api/report.ts';
import type { BranchStatus, List, Run, Service } from '../api/types.ts';
import { Loaded } from '../parts/loading.tsx';
import { address, type Setting, SettingContext, useParameters } from '../state/navigation.ts';
import { defaultPeriod } from '../state/period.ts';
import { useStore } from '../state/store.ts';
import { Header } from './header.tsx';
import { routeOf } from './routes.tsx';

/** Finds out, with cheap questions only, what the database holds and which period suits it. */
function useSettingReport(service: Report<Service>): Report<Setting> {
  const { repo, since, until } = useParameters();
  const hasToken = useStore(token) !== null;
  const mayAsk = service.body && (service.body.access !== 'token' || hasToken);
  const status = useReport<List<BranchStatus>>(service.body ? 'status' : null, { limit: 1000 });
  const runs = useReport<List<Run>>(mayAsk ? 'runs' : null, { repo, limit: 1 });
  const jobs = useReport<List<Run>>(mayAsk ? 'jobs' : null, { repo, limit: 1 });
  if (!service.body || !status.body || !runs.body || !jobs.body) {
    return { problem: service.problem ?? status.problem ?? runs.problem ?? jobs.problem };
  }

  // Runs come first, so that a page pasted today does not hide an old history.
  const newest = runs.body.items[0] ?? jobs.body.items[0];
  const period = since ?? (until ? 'all' : defaultPeriod(newest?.created_at, Date.now()));
  const scope = { repo, since: period === 'all' ? undefined : period, until };
  return { body: { service: service.body, branches: status.body.items, isEmpty: !repo && !newest, scope } };
}

function AwayNotice() {
  const { away, at } = useStore(contact);
  if (!away) return null;
  return (
    <p class="banner away" role="alert">
      <b>The server is not answering.</b>{' '}
      {at && `This page shows what it said at ${new Date(at).toLocaleTimeString()}. `}
      Trying again every few seconds.
    </p>
  );
}

export function App() {
  const { path } = useStore(address);
  const service = useReport<Service>('service');
  const setting = useSettingReport(service);
  const route = routeOf(setting.body?.isEmpty ? 'sources' : path);
  return (
    <SettingContext.Provider value={setting.body ?? null}>
      <button class="skip" onClick={() => document.querySelector('main')?.focus()}>
        Skip to the content
      </button>
      <header>
        <Header route={route} setting={setting.body} />
        {service.body?.notice && <p class="banner">{service.body.notice}</p>}
      </header>
      <AwayNotice />
      <main tabIndex={-1}>
        <Loaded report={setting}>{() => route.view}</Loaded>
      </main>
      <footer>
        <span>Rundown {service.body?.version}</span>
        <a href="api/v1/openapi.json">API</a>
        {token.value && (
          <button class="plain" onClick={() => token.set(null)}>
            Forget the token
          </button>
        )}
      </footer>
    </SettingContext.Provider>
  );
}
