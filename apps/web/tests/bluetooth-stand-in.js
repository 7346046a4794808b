// A stand-in for `navigator.bluetooth`, as strict as Chrome's, with one host in range. The host is
// played from Node.

/**
 * Call it before the page is opened. The callbacks are optional and may be async; they are called
 * one at a time, in order:
 *   opened()        the page has subscribed
 *   written(bytes)  the page has written a Buffer; the write is confirmed when this returns
 *   closed()        a link that was opened has ended, for whatever cause
 */
export async function standInForBluetooth(page, { name = "bluffkit", ...host } = {}) {
  // Kept here, so that they outlast a reload.
  const conditions = { isOn: true, isInRange: true, chooser: "choose" };
  let [isOpen, heard, told] = [false, Promise.resolve(), Promise.resolve()];
  const hear = (event, bytes) => {
    if (event !== "written" && isOpen === (event === "opened")) return heard;
    if (event !== "written") isOpen = !isOpen;
    const call = () => host[event]?.(bytes && Buffer.from(bytes));
    return (heard = heard.then(call, call));
  };
  const tell = (order, value) => {
    const call = () => page.evaluate(([o, v]) => window.standIn?.[o](v), [order, value]);
    // A page that is going away hears nothing, as on the air.
    return (told = told.then(call).catch(() => {}));
  };
  await page.exposeFunction("standInHost", async (event, bytes) => void (await hear(event, bytes)));
  await page.exposeFunction("standInConditions", () => conditions);
  await page.exposeFunction("standInLoaded", () => hear("closed"));
  await page.addInitScript(install, name);
  page.on("close", () => hear("closed"));
  return {
    /** Sends a notification, which is lost unless the page has subscribed. */
    notify: (bytes) => tell("notify", [...bytes]),
    /** Ends the link, as the host or the distance might. */
    drop: () => tell("drop"),
    /** Switches the phone's Bluetooth. */
    power: async (isOn) => void ((conditions.isOn = isOn) || (await tell("drop"))),
    /** Out of range, the link drops, and connecting waits without an error. */
    range: async (isIn) => void ((conditions.isInRange = isIn) || (await tell("drop"))),
    /** What the person does when asked: "choose", "cancel" or "deny". */
    chooser: (reply) => void (conditions.chooser = reply),
  };
}

function install(name) {
  if (window !== window.top) return;
  window.standInLoaded();
  delete Navigator.prototype.bluetooth;
  if (!isSecureContext) return;
  const uuid = (part) => `6b1f000${part}-8d5c-4f0e-9a37-b10ff6b17a00`;
  const pause = (time = 2) => new Promise((resolve) => setTimeout(resolve, time));
  const refuse = (kind, message) => {
    throw new DOMException(message, kind);
  };
  // Services and characteristics belong to one link, and are useless after it.
  let link = null;
  let disconnects = 0;
  let tappedAt = -Infinity;

  // Playwright's `evaluate` counts as a gesture, so `navigator.userActivation` would always pass.
  const tap = (event) => event.isTrusted && (tappedAt = performance.now());
  ["click", "keydown"].forEach((kind) => addEventListener(kind, tap, true));

  function drop() {
    if (!link) return;
    link = null;
    window.standInHost("closed");
    device.dispatchEvent(new Event("gattserverdisconnected"));
  }

  async function operate(connection, action) {
    const check = () =>
      (link && link === connection) || refuse("NetworkError", "GATT Server is disconnected.");
    if (link && link !== connection)
      refuse("InvalidStateError", "GATT attribute is no longer valid.");
    check();
    if (connection.isBusy) refuse("NetworkError", "GATT operation already in progress.");
    connection.isBusy = true;
    try {
      await pause();
      check();
      const result = await action();
      check();
      return result;
    } finally {
      connection.isBusy = false;
    }
  }

  function service(connection) {
    const unsupported = async () => refuse("NotSupportedError", "GATT operation not permitted.");
    const characteristic = (methods) =>
      Object.assign(new EventTarget(), {
        writeValueWithResponse: unsupported,
        startNotifications: unsupported,
        ...methods,
      });
    const writer = characteristic({
      async writeValueWithResponse(value) {
        const bytes = [
          ...new Uint8Array(value.buffer ?? value, value.byteOffset, value.byteLength),
        ];
        if (bytes.length > 20) refuse("NotSupportedError", "GATT Error: invalid attribute length.");
        await operate(connection, () => window.standInHost("written", bytes));
      },
    });
    const reader = characteristic({
      startNotifications: () =>
        operate(connection, async () => {
          connection.reader = reader;
          await window.standInHost("opened");
          return reader;
        }),
    });
    const found = { [uuid(2)]: writer, [uuid(3)]: reader };
    return {
      getCharacteristic: (id) =>
        operate(
          connection,
          () => found[id] ?? refuse("NotFoundError", "No Characteristics found."),
        ),
    };
  }

  const gatt = {
    get connected() {
      return link !== null;
    },
    async connect() {
      for (const before = disconnects; ; await pause(50)) {
        const { isOn, isInRange } = await window.standInConditions();
        if (disconnects !== before) refuse("AbortError", "The GATT connect attempt was aborted.");
        if (!isOn) refuse("NetworkError", "Connection attempt failed.");
        if (isInRange) break;
      }
      link ??= {};
      return gatt;
    },
    disconnect() {
      disconnects++;
      drop();
    },
    getPrimaryService: (id) =>
      operate(link, () => {
        if (id !== uuid(1)) refuse("SecurityError", "Origin is not allowed to access the service.");
        return (link.service ??= service(link));
      }),
  };
  const device = Object.assign(new EventTarget(), { id: "stand-in", name, gatt });

  navigator.bluetooth = {
    getAvailability: async () => true,
    async requestDevice({ filters }) {
      if (performance.now() - tappedAt > 5000) {
        refuse("SecurityError", "Must be handling a user gesture to show a permission request.");
      }
      const { isOn, isInRange, chooser } = await window.standInConditions();
      if (!isOn) refuse("NotFoundError", "Bluetooth adapter not available.");
      if (chooser === "deny") {
        refuse(
          "NotFoundError",
          "User denied the browser permission to scan for Bluetooth devices.",
        );
      }
      const isListed = isInRange && filters.some(({ services }) => `${services}` === uuid(1));
      if (isListed && chooser === "choose") return device;
      refuse("NotFoundError", "User cancelled the requestDevice() chooser.");
    },
  };

  window.standIn = {
    drop,
    notify(bytes) {
      if (!link?.reader) return;
      link.reader.value = new DataView(Uint8Array.from(bytes).buffer);
      link.reader.dispatchEvent(new Event("characteristicvaluechanged"));
    },
  };
}
