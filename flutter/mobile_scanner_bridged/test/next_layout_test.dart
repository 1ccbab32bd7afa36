import 'package:flutter/widgets.dart';
import 'package:flutter_test/flutter_test.dart';
import 'package:mobile_scanner_bridged/src/next_layout.dart';

void main() {
  testWidgets(
    'the wait ends only after a layout, though no frame comes by itself',
    (tester) async {
      final isStarted = ValueNotifier(false);
      var hasSetWindow = false;
      await tester.pumpWidget(
        ValueListenableBuilder(
          valueListenable: isStarted,
          builder:
              (_, isStarted, _) => LayoutBuilder(
                builder: (_, _) {
                  hasSetWindow = isStarted;
                  return const SizedBox();
                },
              ),
        ),
      );
      bool? hadSetWindow;
      nextLayout().then((_) => hadSetWindow = hasSetWindow).ignore();
      isStarted.value = true;
      // Time passes with no frame, as on a busy machine or in a minimised window.
      await tester.binding.delayed(const Duration(seconds: 5));
      expect(hadSetWindow, true);
    },
  );
}
