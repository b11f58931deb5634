// The page of a trace: what to do, and every call site.
'use strict';

const bytes = count => count ? `${digits(count / 1e6)} MB` : '';
const costColumn = (title, key, show = digits) => ({
  title,
  number: true,
  descending: true,
  value: site => site[key],
  show: site => site[key] ? show(site[key]) : ''
});
const columns = [
  {title: 'site', value: site => site.id},
  {title: 'findings', value: site => site.findings.join(', ') || null},
  costColumn('calls', 'calls', String),
  costColumn('launches', 'launches', String),
  costColumn('kernel, ms', 'kernel_ms'),
  costColumn('up', 'upload_bytes', bytes),
  costColumn('down', 'download_bytes', bytes),
  costColumn('waiting, ms', 'wait_ms'),
  costColumn('allocations', 'allocations', String),
  costColumn('compiling, ms', 'compile_ms'),
];
const costsText = costs => Object.entries(costs)
                               .filter(([, value]) => value)
                               .map(([key, value]) => `${key} ${+ value.toPrecision(6)}`)
                               .join(', ');
const detail = site => facts([
  ['file', site.file], ['caller', site.caller], ['kernels', site.kernels.join(', ')],
  ['start-up', costsText(site.startup)], ['steady', costsText(site.steady)], ['error', site.error],
  ['measure it', site.command && el('code', site.command)]
].filter(([, fact]) => fact));
const advicePanel = each =>
    el('div.panel.night.bad', el('h3', each.what), el('p', each.remedy),
       each.command && el('p', 'Measure it: ', el('code', each.command)));

document.title = ['oclperf trace', data.label || data.command, ...data.devices].join(' · ');
document.body.append(
    el('main', el('h1', 'oclperf trace', data.label && ': ' + data.label),
       !data.complete && banner('The program did not run to its end. This is its trace so far.'),
       facts(data.facts), data.sites.length > 0 && [
         el('h2', 'What to do, dearest first'),
         data.advice.length > 0 ? data.advice.map(advicePanel) : el('p.yes.tone', '✔ No finding'),
         el('h2', 'Call sites'),
         table(
             data.sites, columns, site => [site.id, ...site.findings, ...site.kernels].join(' '),
             detail)
       ]));
