/// The Linux implementation of `camera`. Flutter registers it, so an app need not import it.
library;

export 'src/picker_delegate.dart';
export 'src/platform.dart';
