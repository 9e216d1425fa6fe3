// Takes a person through their queue. One thing happens at a time, and input is dropped meanwhile,
// so an answer can only be to the sentence that is showing.
// The server chooses between Chinese with English and English alone: see wording.py.
"use strict";

(() => {
  const SAY = {
    choose: "<zh>請先選一個答案。 </zh>Choose an answer first.",
    further: "<zh>請再回答下面的問題，或選「讀不懂」。 </zh>Answer the further question too, or choose its Skip.",
    outdated: "<zh>這一題有新的問題，請重新整理這一頁。 </zh>This item has a new question. Reload this page.",
    unsaved: "<zh>尚未儲存。請先送出（Enter），或再按一次放棄。 </zh>Not saved: submit it (Enter), or leave again to discard it.",
    first: "<zh>更早的答案在「我的答案」裡。 </zh>Earlier items are under My answers.",
    last: "<zh>只剩這一題了。 </zh>This is the only item left.",
    closed: "<zh>這一題已經結束，不能再改。 </zh>This item is closed, and cannot be changed.",
    newVotes: "<zh>票數變了，裁決尚未儲存。請看過新的票再作答。 </zh>The votes have changed, so your ruling was not saved. Read the new votes and rule again.",
    notSaved: "<zh>這個答案尚未儲存。 </zh>This answer was not saved.",
    unconfirmed: "<zh>這個答案可能沒有存到。 </zh>This answer may not have been saved.",
    changed: "<zh>這一題存的答案已經變了，也許是在另一個分頁改的。請再確認一次。 </zh>The saved answer has changed, perhaps in another tab. Check it again.",
    saved: "<zh>你的答案已儲存。 </zh>Your answer was saved.",
    unreachable: "<zh>連不上伺服器。請檢查網路，再送出一次（Enter）；若仍不行，請聯絡主持人。 </zh>The server cannot be reached. Check your network and submit again (Enter). If that fails, ask your lead.",
    slow: "<zh>正在等伺服器回應；若一直沒有回應，請檢查網路並重新整理。 </zh>Waiting for the server. If this lasts, check your network and reload.",
  };
  const PATIENCE = { hint: 3000, start: 20000, limit: 30000 };

  const root = document.getElementById("guard");
  const part = (name) => document.getElementById(`guard-${name}`);
  const opened = Number(location.hash.match(/task=(\d+)/)?.[1]);
  // A reload then goes to the queue.
  history.replaceState(null, "", location.pathname + location.search);

  let task = null;
  let shownAt;
  let mayDiscard = false;
  let wasPressedInComment = false;
  // What to do at Enter, after the next item could not be fetched.
  let retry = null;
  // The tasks shown in this tab, and those of them that were left for later.
  let visited = [];
  let later = [];

  class Refused extends Error {
    constructor(message, reason) {
      super(message);
      this.reason = reason;
    }
  }

  async function ask(url, method = "GET", body = undefined) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), PATIENCE.limit);
    const headers = { "Content-Type": "application/json", "X-Synesth-Screen": "1" };
    let response, reply;
    try {
      response = await fetch(url, { method, headers, body: JSON.stringify(body), signal: abort.signal, cache: "no-store" });
      reply = await response.json();
    } catch {
      throw new Refused(SAY.unreachable);
    } finally {
      clearTimeout(timer);
    }
    if (response.ok) return reply;
    const reason = response.headers.get("X-Synesth-Refusal");
    if (reason) throw new Refused(reply.detail, reason);
    throw new Refused(SAY.unreachable, response.status === 409 ? "ANSWERED_ALREADY" : undefined);
  }

  const fetchItem = (query) => ask(`${root.dataset.item}?${new URLSearchParams({ later, ...query })}`);

  async function open(query = {}) {
    retry = () => open(query);
    const item = await fetchItem(query);
    retry = null;
    task = item.task;
    if (task) await editor.show(task);
    // An item that comes round again is the latest, so that Back finds the last answer.
    if (task && !(task.id === query.task && visited.includes(task.id))) {
      visited = [...visited.filter((id) => id !== task.id), task.id];
    }
    shownAt = performance.now();
    part("name").textContent = item.name;
    part("count").textContent = `<zh>已完成 </zh>Done ${item.done} · <zh>剩餘 </zh>Left ${item.left}`;
    part("scores").innerHTML = item.scores;
    // What is hidden cannot take the focus.
    root.toggleAttribute("data-shown", Boolean(task));
    editor.page.scrollTop = 0;
    editor.page.focus();
  }

  async function fetchStored() {
    const now = (await fetchItem({ task: task.id })).task;
    return now?.id === task.id ? now.stored : null;
  }

  async function send(stored) {
    const seconds = (stored?.seconds ?? 0) + (performance.now() - shownAt) / 1000;
    const answer = { result: editor.result, lead_time: seconds, item: task.data.item, votes: task.data.votes };
    if (stored) return ask(`${root.dataset.api}/annotations/${stored.id}/`, "PATCH", answer);
    try {
      return await ask(`${root.dataset.api}/tasks/${task.id}/annotations/`, "POST", answer);
    } catch (error) {
      // In another tab, or by an earlier try whose reply was lost. The later answer replaces it.
      const earlier = error.reason === "ANSWERED_ALREADY" && (await fetchStored());
      if (!earlier) throw error;
      return send(earlier);
    }
  }

  const isShowing = (stored) =>
    editor.choice === (stored?.choice ?? null) &&
    editor.comment === (stored?.comment ?? "") &&
    editor.beside.every((name) => editor.further[name] === stored?.further[name]);
  const isChanged = () => Boolean(task) && !isShowing(task.stored);

  async function leaveUnchanged() {
    const stored = await fetchStored();
    if (!stored || isShowing(stored)) return open();
    await open({ task: task.id });
    say(SAY.changed);
  }

  async function save() {
    if (retry && !isChanged()) return retry();
    if (!task) return open();
    if (editor.isOutdated) return say(SAY.outdated);
    if (!editor.choice) return say(SAY.choose);
    const blank = editor.beside.find((name) => !editor.further[name]);
    if (blank && editor.choice !== "skip" && !task.data.closed) {
      say(SAY.further);
      return editor.reveal(blank);
    }
    // An unchanged ruling is sent again, since it may now be on other votes.
    if (!isChanged() && (task.data.closed || !task.data.votes)) return leaveUnchanged();
    try {
      const { id, lead_time } = await send(task.stored);
      task.stored = { id, seconds: lead_time, choice: editor.choice, comment: editor.comment, further: editor.further };
    } catch (error) {
      return explainUnsaved(error);
    }
    later = later.filter((id) => id !== task.id);
    await open().catch((error) => explain(error, SAY.saved));
  }

  async function explainUnsaved(error) {
    // The answer may have arrived, though no reply did.
    if (!error.reason) return explain(error, SAY.unconfirmed);
    if (!["GONE", "NEW_VOTES", "CLOSED"].includes(error.reason)) return explain(error, SAY.notSaved);
    const [before, comment] = [task, editor.comment];
    await open({ task: before.id, key: before.data.item });
    if (task?.id !== before.id) visited = visited.filter((id) => id !== before.id);
    const isAskedAgain = task?.data.item === before.data.item && !task.data.closed;
    if (isAskedAgain) editor.comment = comment;
    if (isAskedAgain && task.data.votes !== before.data.votes) return say(SAY.newVotes);
    say(`${SAY.notSaved}\n${error.message}`);
  }

  function explain(error, outcome) {
    say([outcome, error.message].filter(Boolean).join("\n"));
    part("login").hidden = error.reason !== "LOGGED_OUT";
  }

  function mayLeave() {
    if (!isChanged() || mayDiscard) return true;
    say(SAY.unsaved);
    mayDiscard = true;
    return false;
  }

  async function back() {
    const earlier = visited[(task ? visited.indexOf(task.id) : visited.length) - 1];
    if (!earlier) return say(SAY.first);
    if (!mayLeave()) return;
    await open({ task: earlier });
    // It was taken back meanwhile.
    if (task?.id !== earlier) visited = visited.filter((id) => id !== earlier);
  }

  async function goOn() {
    if (!task) return open();
    if (!mayLeave()) return;
    const before = task;
    const following = visited[visited.indexOf(task.id) + 1];
    if (following && task.stored) {
      await open({ task: following });
      if (task?.id !== following) visited = visited.filter((id) => id !== following);
      return;
    }
    if (!task.stored) later = [...later.filter((id) => id !== task.id), task.id];
    await open();
    if (task?.id === before.id) say(SAY.last);
  }

  function say(text) {
    part("message").textContent = text;
    part("login").hidden = true;
  }

  function showWhatIsStored() {
    const chosen = { ...task?.stored?.further, [editor.own]: task?.stored?.choice };
    const stored = editor.choices.filter((choice) => choice.alias === chosen[choice.control]).map((choice) => choice.caption).join(" · ");
    const changed = isChanged() ? " · <zh>修改尚未儲存 </zh>Your change is not saved yet" : "";
    part("stored").textContent = stored ? `<zh>已儲存 </zh>Saved: ${stored}${changed}` : "";
    part("save").firstChild.textContent = task?.stored ? "<zh>更新 </zh>Update" : "<zh>送出 </zh>Submit";
  }

  const isBusy = () => root.dataset.state === "busy";

  async function run(action, patience = PATIENCE.hint) {
    root.dataset.state = "busy";
    say("");
    const [left, timer] = [task, setTimeout(() => say(SAY.slow), patience)];
    await action().catch((error) => explain(error));
    clearTimeout(timer);
    if (part("message").textContent === SAY.slow) say("");
    if (task !== left) mayDiscard = false;
    showWhatIsStored();
    root.dataset.state = task ? "asking" : retry ? "failed" : "finished";
  }

  function choose(choice) {
    if (!task || !choice) return;
    if (task.data.closed) return say(SAY.closed);
    if (editor.isOutdated) return say(SAY.outdated);
    editor.choose(choice);
    edited();
  }

  function choiceFor(key) {
    const showing = editor.choices.filter(({ control }) => control === editor.own || editor.beside.includes(control));
    const isOwnSkip = (choice) => key === "0" && choice.control === editor.own && choice.alias === "skip";
    return showing.find(isOwnSkip) ?? showing.find((choice) => choice.hotkey === key);
  }

  function edited() {
    mayDiscard = false;
    say("");
    showWhatIsStored();
  }

  function writeComment() {
    if (task && editor.choice) editor.commentBox.focus();
    else if (task) say(SAY.choose);
  }

  const ACTIONS = {
    back: () => run(back),
    on: () => run(goOn),
    save: () => run(save),
    comment: writeComment,
  };
  // By the key's place, since an input method or a layout changes what it types.
  const KEYS = { ArrowLeft: "back", ArrowRight: "on", Enter: "save", KeyC: "comment" };

  function onKey(event) {
    // Label Studio's own keys would submit, skip and undo behind our back.
    event.stopImmediatePropagation();
    if (event.type !== "keydown" || event.altKey) return;
    const isEnter = event.key === "Enter";
    if ((event.ctrlKey || event.metaKey) && !isEnter) return;
    if (!event.repeat) wasPressedInComment = event.target === editor.commentBox;
    if (event.target === editor.commentBox) {
      // The C that opened the box is still held down.
      if (!wasPressedInComment) return event.preventDefault();
      // An input method takes Enter to confirm its characters. Safari says so only by the 229.
      if (event.isComposing || event.keyCode === 229) return;
      if (event.key === "Escape") editor.page.focus();
      if (!isEnter && !isBusy()) return;
    } else if (isEnter && event.target.matches("a, button, summary")) {
      return;
    }
    const action = KEYS[isEnter ? "Enter" : event.key] ?? KEYS[event.code];
    const digit = event.key?.match(/^\d$/)?.[0] ?? event.code.match(/^Digit(\d)$/)?.[1];
    const letter = (event.key?.match(/^[a-z]$/i)?.[0] ?? event.code.match(/^Key([A-Z])$/)?.[1])?.toLowerCase();
    // The arrows and the space bar would change a choice that has the focus.
    const isOnChoice = event.target.type === "radio" && event.key !== "Tab";
    if (action || digit || isOnChoice || event.target === editor.commentBox) event.preventDefault();
    if (isBusy() || event.repeat) return;
    if (action) ACTIONS[action]();
    else if (digit ?? letter) choose(choiceFor(digit ?? letter));
  }

  function onClick(event) {
    // Enter must not press again what the mouse has just pressed.
    if (event.detail) event.target.closest("a, button, summary")?.blur();
    // Label Studio would try to open any link inside its own frame.
    if (event.target.closest("a")) return event.stopImmediatePropagation();
    const button = event.target.closest("#guard button");
    if (!button && !event.target.closest(".answers")) return;
    // Label Studio would clear a choice that is clicked twice.
    event.stopImmediatePropagation();
    event.preventDefault();
    if (isBusy()) return;
    if (button) return ACTIONS[button.id.replace("guard-", "")]();
    choose(editor.choiceAt(event.target));
  }

  for (const type of ["keydown", "keyup", "keypress"]) addEventListener(type, onKey, true);
  addEventListener("click", onClick, true);
  addEventListener("input", edited);
  // A phone's keyboard submits the comment's form without any key that we could see.
  addEventListener("submit", (event) => {
    event.stopImmediatePropagation();
    event.preventDefault();
    if (!isBusy()) ACTIONS.save();
  }, true);
  addEventListener("beforeunload", (event) => isChanged() && event.preventDefault());

  run(async () => {
    await editor.started();
    await open(opened ? { task: opened } : {});
  }, PATIENCE.start);
})();
