import { type ChatServer, startChatServer } from '../../samples/chat-server.js';
import { controlFile } from '../../testing/sample-run.js';

const ANSWER_BYTES = 15_000;

const page = controlFile('groundwater');

/** Grows the good control to 15 KB and some 1,600 syntax nodes, the median of real files of that size. */
function filler(): string {
  let code = '';
  for (let line = 0; page.length + code.length < ANSWER_BYTES; line++) {
    code += `
        // Layer ${line} of the sample: how far the soil has settled at this depth.
        function settlementOfLayer${line}(depthInMetres, secondsElapsed) {
            return Math.sin(depthInMetres * 3 + secondsElapsed) / (${line} + depthInMetres);
        }\n`;
  }
  return code;
}

const grown = page.replace('</body>', `<script>${filler()}const sampleNumber = NUMBER;\n</script>\n</body>`);

/** Answers at once, each time with another file, streamed or not as it is asked. */
export function startInstantEndpoint(onRequest: () => void): Promise<ChatServer> {
  return startChatServer(({ index, body }) => {
    onRequest();
    const answer = `A sample.\n\n\`\`\`html\n${grown.replace('NUMBER', `${index}`)}\`\`\`\n`;
    if (body.stream) return { answer };
    const choices = [{ index: 0, message: { role: 'assistant', content: answer }, finish_reason: 'stop' }];
    const usage = { prompt_tokens: 500, completion_tokens: 4000, total_tokens: 4500 };
    return { status: 200, body: JSON.stringify({ choices, usage }) };
  });
}
