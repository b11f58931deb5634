// The page of a soak: each row's figures, and its latency over time.
'use strict';

function drawLatency(canvas, timeline) {
  const style = getComputedStyle(document.body);
  const line = (label, colour, value, borderDash = []) => ({
    label,
    data: timeline.map(point => ({x: point.second, y: value(point)})),
    borderColor: style.getPropertyValue(colour),
    borderWidth: 1.5,
    borderDash,
    pointRadius: timeline.length > 1 ? 0 : 3,
  });
  Chart.defaults.color = style.getPropertyValue('--soft');
  new Chart(canvas, {
    type: 'line',
    data: {
      datasets: [
        line('worst frame', '--bad', point => point.worst_ms),
        line('median', '--yes', point => point.median_ms),
        line('deadline', '--soft', () => 1000 / data.fps, [6, 4]),
      ],
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: {mode: 'index', intersect: false},
      scales: {
        x: {type: 'linear', title: {display: true, text: 'seconds'}},
        y: {min: 0, title: {display: true, text: 'latency, ms'}},
      },
    },
  });
}

document.body.append(el('h1', data.title));
if (data.complete === false) document.body.append(banner('This soak did not finish.'));
for (const row of data.rows) {
  const tone = row.status !== 'ok' || row.unmet.length > 0 ? 'bad' : 'yes';
  const canvas = row.timeline.length > 0 && el('canvas');
  document.body.append(
      el(`section.panel.night.${tone}`, el('h3', row.id), row.lines.map(text => el('p', text)),
         canvas && el('div.chart', canvas)));
  if (canvas) drawLatency(canvas, row.timeline);
}
