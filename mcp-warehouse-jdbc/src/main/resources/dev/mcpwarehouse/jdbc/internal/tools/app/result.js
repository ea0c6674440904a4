// Speaks MCP Apps with the host, and fills the page from the tool's result.

const page = Object.fromEntries([...document.querySelectorAll('[id]')].map((part) => [part.id, part]));
const send = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
let redraw = () => {};
let erase = () => {};

function say(text, isError) {
  Object.assign(page.message, { textContent: text, hidden: !text, className: isError ? 'error' : '', role: isError ? 'alert' : 'status' });
}

function showQuery(sql) {
  page.query.hidden = typeof sql !== 'string';
  page.sql.textContent = sql;
}

function showChart(result) {
  const layout = result && layOut(result);
  page.figure.hidden = !layout;
  page.measure.replaceChildren(...(layout?.measures ?? []).map((i) => Object.assign(element('option', result.names[i]), { value: i })));
  page.caption.replaceChildren(...(layout ? [`by ${result.names[0]}`, ...legend(layout)] : []));
  redraw = () => {
    erase();
    page.tooltip.hidden = true;
    erase = layout ? draw(page.chart, page.tooltip, layout, page.measure.value, result.names[page.measure.value]) : () => {};
  };
  redraw();
}

/** An error, and word that a query still runs, have no facts and are shown as they are. */
function show({ content = [], isError, _meta }) {
  const text = content.find((block) => block.type === 'text')?.text ?? '';
  const facts = _meta?.['dev.mcpwarehouse/result'];
  const result = facts && { ...readResult(text), kinds: facts.kinds };
  say(result ? '' : text, isError);
  page.notes.replaceChildren(...(result?.notes ?? []).map((note) => element('li', note)));
  page.notes.hidden = !result?.notes.length;
  page.rows.replaceChildren(result ? table(result) : '');
  page.rows.hidden = !result;
  page.count.textContent = result ? `· ${result.rows.length.toLocaleString('en')} ${result.rows.length === 1 ? 'row' : 'rows'}` : '';
  if (facts) showQuery(facts.sql);
  showChart(result);
}

/** A change names only what has changed. */
function follow({ theme, styles, containerDimensions }) {
  const { style } = document.documentElement;
  if (theme) style.colorScheme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) style.setProperty(name, value);
  if (containerDimensions) {
    const tallest = containerDimensions.height ?? containerDimensions.maxHeight;
    style.setProperty('--tallest', tallest ? `${tallest}px` : null);
  }
  redraw();
}

function start(hostContext) {
  follow(hostContext ?? {});
  send({ method: 'ui/notifications/initialized' });
  let width;
  new ResizeObserver(() => {
    if (width !== document.body.clientWidth) redraw();
    width = document.body.clientWidth;
    send({ method: 'ui/notifications/size-changed', params: { height: Math.ceil(document.body.getBoundingClientRect().height) } });
  }).observe(document.body);
}

const notifications = new Map([
  ['ui/notifications/tool-input', (params) => showQuery(params.arguments?.query)],
  ['ui/notifications/tool-result', show],
  ['ui/notifications/tool-cancelled', () => say('The query was cancelled.')],
  ['ui/notifications/host-context-changed', follow],
]);

addEventListener('message', ({ source, data }) => {
  if (source !== parent || data?.jsonrpc !== '2.0') return;
  if (data.method === undefined) {
    if (data.result) start(data.result.hostContext);
  } else if (data.id === undefined) {
    notifications.get(data.method)?.(data.params ?? {});
  } else if (data.method === 'ping' || data.method === 'ui/resource-teardown') {
    send({ id: data.id, result: {} });
  } else {
    send({ id: data.id, error: { code: -32601, message: 'Method not found' } });
  }
});
page.measure.onchange = () => redraw();
send({
  id: 1,
  method: 'ui/initialize',
  params: { protocolVersion: '2026-01-26', appInfo: { name: 'mcp-warehouse', version: '1' }, appCapabilities: {} },
});
