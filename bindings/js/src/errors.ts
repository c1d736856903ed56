/**
 * An error of the library. The call that throws it has changed nothing.
 *
 * A value of the wrong type throws a `TypeError` instead.
 */
export class GiljabiError extends Error {
  override readonly name = "GiljabiError";

  /** The kind of error, such as `"outside"`. It stays the same when the message is reworded. */
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}
