/// How a hand scanner is set up.
final class HandScannerOptions {
  const HandScannerOptions({
    this.layout,
    this.separator,
    this.hasSuffix = true,
    this.keyInterval = const Duration(milliseconds: 30),
    int? minLength,
  }) : minLength = minLength ?? (hasSuffix ? 4 : 8),
       assert(separator != '');

  /// The keyboard that the scanner is set to, by its XKB name, such as `us`,
  /// `de` or `fr`. The desktop's layout then does not matter.
  ///
  /// Without it, the scanner is taken to be set to `us` or to the desktop's
  /// layout. A scan that could be either, with different texts, is an error.
  final String? layout;

  /// What the scanner types for GS1's separator, if that is none of Ctrl+],
  /// Alt+029 and F8.
  final String? separator;

  /// Whether the scanner ends each code with Enter or Tab. Without one, a code
  /// that was cut short cannot be told from a whole one.
  final bool hasSuffix;

  /// The scanner's keys come at least this fast, on average. A person's keys are
  /// delayed by twice this.
  final Duration keyInterval;

  /// The fewest characters of a scan: by default 4, or 8 without a suffix.
  final int minLength;
}
