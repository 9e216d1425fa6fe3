// Label Studio's editor, used only to draw the project's screen. All that relies on its insides is here.
"use strict";

const editor = (() => {
  // What its task list asks for while it starts. The guard would refuse these, and we need none.
  const BLANK_REPLIES = {
    "ml": [],
    "users": [],
    "label-stream-history": [],
    "label_links": { results: [] },
    "views": [{ id: 1, data: { title: "Default", type: "list", target: "tasks" } }],
    "tasks": { tasks: [], total: 0, total_annotations: 0, total_predictions: 0 },
    "actions": { id: 1, data: {}, annotations: [], predictions: [], drafts: [] },
  };
  const fetchFromServer = window.fetch.bind(window);
  window.fetch = (resource, options) => {
    const { pathname } = new URL(resource.url ?? resource, location.href);
    const blank = pathname.includes("/api/") && BLANK_REPLIES[pathname.match(/([^/]*)\/?$/)[1]];
    if (!blank) return fetchFromServer(resource, options);
    const headers = { "Content-Type": "application/json" };
    return Promise.resolve(new Response(JSON.stringify(blank), { headers }));
  };
  // Its entries in the browser's history would lead Back to screens that are not there.
  history.pushState = () => {};
  // It would recount the whole project every 20 seconds, and go blank if that failed.
  document.addEventListener("DOMContentLoaded", () => (APP_SETTINGS.polling = false));

  const annotation = () => Htx.annotationStore.selected;
  const tag = (name) => annotation().names.get(name);
  const labels = () => [...document.querySelectorAll(".answers label")];
  const controls = () => [...annotation().names.values()].filter((node) => node.type === "choices");
  const chosenIn = (name) => tag(name)?.tiedChildren.find((choice) => choice.sel);
  let data = {};
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

  return {
    async started() {
      while (!labels().length || Htx.isLoading) await painted();
    },

    // Only the texts change. Drawing the screen anew is slow, and would fold the guidelines again.
    async show(task) {
      Htx.assignTask({ id: task.id, data: task.data });
      const filled = [];
      annotation().traverseTree((node) => {
        if (node.type === "header" || node.type === "text") filled.push(node.updateValue(Htx));
      });
      await Promise.all(filled);
      data = task.data;
      const stored = { ...task.stored?.further, [this.own]: task.stored?.choice };
      for (const { name } of controls()) this.choose({ control: name, alias: stored[name] });
      this.comment = task.stored?.comment ?? "";
      await painted();
    },

    // It takes the focus, so that the arrows and Page Down scroll to the guidelines.
    get page() {
      return Object.assign(document.querySelector(".app-wrapper"), { tabIndex: -1 });
    },

    // The question that the task is for: the main one, unless it asks a further one alone.
    get own() {
      return data.alone ?? "answer";
    },
    // The further questions that are showing beside it, as the screen's style has it.
    get beside() {
      const after = `after${chosenIn("answer")?.hotkey}`;
      const showing = Object.entries(data.asks ?? {}).filter(([, when]) => when.always || when[after]);
      return showing.map(([name]) => name).filter((name) => name !== this.own);
    },
    // A tab that was opened before a question was added does not have it.
    get isOutdated() {
      return Object.keys(data.asks ?? {}).some((name) => !tag(name));
    },

    get choices() {
      const described = (control) => ({ alias, value, hotkey }) => ({ control, alias, caption: value, hotkey });
      return controls().flatMap((node) => node.tiedChildren.map(described(node.name)));
    },
    choiceAt(element) {
      return this.choices[labels().indexOf(element.closest(".answers label"))];
    },
    // This leaves the editor's own result empty, so it never has a draft or an answer to send.
    choose({ control, alias }) {
      tag(control).setResult(alias ? [alias] : []);
    },
    reveal(control) {
      labels()[this.choices.findLastIndex((choice) => choice.control === control)]?.scrollIntoView({ block: "nearest" });
    },
    get choice() {
      return chosenIn(this.own)?.alias ?? null;
    },
    // By control. What was chosen for a question that no longer shows is left out.
    get further() {
      return Object.fromEntries(this.beside.filter(chosenIn).map((name) => [name, chosenIn(name).alias]));
    },
    get comment() {
      return tag("comment")._value.trim();
    },
    set comment(text) {
      tag("comment").setValue(text);
    },
    get commentBox() {
      return document.querySelector(".comment input");
    },

    get result() {
      const part = (name, type, value) => ({ from_name: name, to_name: "word", type, value });
      return [
        part(this.own, "choices", { choices: [this.choice] }),
        ...Object.entries(this.further).map(([name, alias]) => part(name, "choices", { choices: [alias] })),
        part("guidelines", "textarea", { text: [tag("guidelines").value] }),
        ...(this.comment ? [part("comment", "textarea", { text: [this.comment] })] : []),
      ];
    },
  };
})();
