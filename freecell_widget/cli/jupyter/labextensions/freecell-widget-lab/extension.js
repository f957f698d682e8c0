/** This JupyterLab extension does for `freecell lab` what no setting can. It needs no build. */
(() => {
  const NAME = "freecell-widget-lab";
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const NARROW = "(max-width: 760px)"; // JupyterLab's own limit for a phone's layout
  const WIDGET_MANAGER = "@jupyter-widgets/jupyterlab-manager";
  const DELAY_MS = 300;
  let sharedModules = {};

  function widgetsIn(notebook) {
    const ids = [];
    for (const { outputs } of notebook.cells)
      for (let at = 0; at < (outputs?.length ?? 0); at++)
        ids.push(outputs.get(at).data[WIDGET]?.model_id);
    return ids.filter(Boolean);
  }

  /**
   * A reload shows the notebook as it was last saved. A short autosave would do too, but in a
   * second tab it would ask "File Changed" again as soon as that had been cancelled.
   */
  function saveNewWidgets(app, context) {
    // Of two saves at once, the second would take the first for another program's.
    const save = context.save.bind(context);
    let queue = Promise.resolve();
    const inTurn = (work) => (queue = queue.then(work, work));
    context.save = (...options) => inTurn(() => save(...options));

    async function saveUnasked() {
      if (context.isDisposed || context.model.collaborative) return;
      if (!app.commands.isToggled("docmanager:toggle-autosave")) return;
      const options = { content: false, hash: true };
      const file = await app.serviceManager.contents.get(context.path, options);
      if (file.writable && file.hash === context.contentsModel?.hash) await save();
    }

    let known = new Set(widgetsIn(context.model));
    let timer = 0;
    function look() {
      timer = 0;
      if (context.isDisposed) return;
      const ids = widgetsIn(context.model);
      if (ids.some((id) => !known.has(id))) inTurn(saveUnasked).catch(console.warn);
      known = new Set(ids);
    }
    context.model.contentChanged.connect(() => {
      if (!timer) timer = setTimeout(() => queue.then(look, look), DELAY_MS);
    });
  }

  const saving = {
    id: `${NAME}:save`,
    description: "Saves a notebook when it shows a new widget.",
    autoStart: true,
    activate(app) {
      const watched = new WeakSet();
      function watch() {
        const context = app.shell.currentWidget?.context;
        if (!context?.model.cells || watched.has(context)) return;
        watched.add(context);
        context.ready.then(() => saveNewWidgets(app, context));
      }
      app.shell.currentChanged?.connect(watch);
      app.restored.then(watch);
    },
  };

  const width = {
    id: `${NAME}:width`,
    description: "Closes the file browser on a narrow screen.",
    autoStart: true,
    activate(app) {
      const narrow = matchMedia(NARROW);
      function makeRoom() {
        if (narrow.matches) app.shell.collapseLeft();
      }
      app.restored.then(() => {
        makeRoom();
        narrow.addEventListener("change", makeRoom);
        app.shell.currentChanged?.connect(makeRoom);
      });
    },
  };

  /** Shift+Enter goes on to the next cell, so on a short screen the cards would be out of sight. */
  const reveal = {
    id: `${NAME}:reveal`,
    description: "Scrolls to the widget of a cell that was just run.",
    autoStart: true,
    activate() {
      const observer = new ResizeObserver(([{ target: cell }]) => {
        cell.querySelector(".fc-widget")?.scrollIntoView({ block: "nearest" });
      });
      // Whatever the user does next leaves the scrolling to them.
      function onInput({ key, shiftKey, target }) {
        observer.disconnect();
        const isRun = key === "Enter" && shiftKey && !target.closest(".jp-OutputArea");
        const cell = isRun && target.closest(".jp-CodeCell");
        if (cell) observer.observe(cell);
      }
      for (const type of ["keydown", "pointerdown", "wheel"])
        addEventListener(type, onInput, { capture: true, passive: true });
    },
  };

  /**
   * After a reload, the widget manager polls for each model for two seconds, and then gives up
   * without a last look (ipywidgets issue 4026). On a busy machine that loses every widget.
   */
  const lastLook = {
    id: `${NAME}:last-look`,
    description: "Finds a widget whose state arrives as the wait for it ends.",
    autoStart: true,
    async activate() {
      for (const shared of Object.values(sharedModules[WIDGET_MANAGER] ?? {})) {
        const { prototype } = (await shared.get())().LabWidgetManager;
        const poll = prototype.get_model;
        prototype.get_model = async function (id) {
          try {
            return await poll.call(this, id);
          } catch (error) {
            if (this.has_model(id)) return poll.call(this, id);
            throw error;
          }
        };
      }
    },
  };

  // JupyterLab loads a prebuilt extension as a container of Module Federation.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB[NAME] = {
    init(modules) {
      sharedModules = modules;
    },
    get: async () => () => ({ __esModule: true, default: [saving, width, reveal, lastLook] }),
  };
})();
