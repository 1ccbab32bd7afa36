/// The Linux implementation of `mobile_scanner`. Flutter registers it, so an app need not import it.
library;

export 'src/platform.dart';
