import 'package:flutter/widgets.dart';

/// False under another page, and in the hidden part of an `IndexedStack`. It makes [context] depend on that.
bool isOnStage(BuildContext context) =>
    // A navigator mutes the tickers of a covered page. Older Flutters lack TickerMode.valuesOf.
    // ignore: deprecated_member_use
    TickerMode.of(context) && Visibility.of(context);
