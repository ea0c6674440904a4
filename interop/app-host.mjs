// Runs in the browser: a host that frames the page as a client with MCP Apps does, through the official bridge.
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';

window.host = async ({ html, input, result, hostContext }) => {
  const frame = Object.assign(document.createElement('iframe'), { sandbox: 'allow-scripts', style: 'display: block; width: 100%; border: 0' });
  document.body.style.margin = 0;
  document.body.append(frame);
  const bridge = (window.bridge = new AppBridge(null, { name: 'test', version: '1' }, {}, { hostContext }));
  const ready = new Promise((resolve) => (bridge.oninitialized = resolve));
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  await ready;
  await bridge.sendToolInput({ arguments: input });
  await bridge.sendToolResult(result);
};
