/** The state container of the game page and the review page. */

/**
 * Creates a store. `dispatch` reduces synchronously; `onChange` runs in a microtask, once for all the actions
 * dispatched since its last call, and receives the `effects` that their states requested, in order.
 * @template State, Action, [Effect=never]
 * @param {(state: State, action: Action) => State & {effects?: Effect[]}} reduce
 * @param {State} initialState
 * @param {(state: State, effects: Effect[]) => void} onChange
 */
export function createStore(reduce, initialState, onChange) {
  let state = initialState;
  /** @type {Effect[] | null} null while no `onChange` is scheduled */
  let pendingEffects = null;

  function notifyListener() {
    const effects = pendingEffects ?? [];
    pendingEffects = null;
    onChange(state, effects);
  }

  return {
    getState: () => state,
    /** @param {Action} action */
    dispatch(action) {
      const nextState = reduce(state, action);
      state = nextState;
      if (!pendingEffects) queueMicrotask(notifyListener);
      pendingEffects = [...(pendingEffects ?? []), ...(nextState.effects ?? [])];
    },
  };
}
