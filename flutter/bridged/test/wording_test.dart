import 'package:bridged/bridged.dart';
import 'package:bridged/testing.dart';
import 'package:flutter/material.dart';
import 'package:flutter_test/flutter_test.dart';

class _German extends ScannerLocalizations {
  const _German();

  @override
  String get scanTitle => 'Code scannen';
  @override
  String get viewLabel => 'Scanner';
  @override
  String get ready => 'Bereit';
  @override
  String get paused => 'Pause';
  @override
  String get unavailable => 'Außer Betrieb';
  @override
  String errorDetail(ScannerException error) => 'Fehler ${error.code.name}';
  @override
  String hint(HintReason reason) => 'Hinweis ${reason.name}';
}

Widget _app(Widget page, {ThemeData? theme}) => MaterialApp(
  theme: theme,
  localizationsDelegates: [
    ScannerLocalizations.delegate((_) => const _German()),
  ],
  home: page,
);

void main() {
  late FakeCamera camera;
  setUp(() => camera = FakeCamera()..install());
  tearDown(FakeCamera.uninstall);

  testWidgets("the page's texts have the app's language, font and colours", (
    tester,
  ) async {
    final theme = ThemeData(
      colorSchemeSeed: Colors.purple,
      fontFamily: 'Corporate',
    );
    await tester.pumpWidget(_app(const Text('Home'), theme: theme));
    scanBarcode(tester.element(find.text('Home')), showHints: true).ignore();
    camera.showUnreadable(HintReason.dark);
    await tester.pumpAndSettle();
    expect(find.text('Code scannen'), findsOneWidget);
    expect(find.bySemanticsLabel('Scanner'), findsOneWidget);
    final hint = tester.widget<Text>(find.text('Hinweis dark')).style!;
    expect(
      (hint.fontFamily, hint.color),
      ('Corporate', theme.colorScheme.onInverseSurface),
    );

    camera.unplug();
    await tester.pumpAndSettle();
    final error =
        tester
            .widget<Text>(find.text('Außer Betrieb\nFehler cameraLost'))
            .style!;
    expect(
      (error.fontFamily, error.color),
      ('Corporate', theme.colorScheme.onSurface),
    );
  });

  testWidgets('a screen reader hears each state and hint that lasts, once', (
    tester,
  ) async {
    final controller = ScannerController();
    Future<List<String>> heardAfter(void Function() change) async {
      change();
      await tester.pumpAndSettle();
      await tester.pump(const Duration(seconds: 1));
      return [
        for (final announcement in tester.takeAnnouncements())
          announcement.message,
      ];
    }

    await tester.pumpWidget(
      _app(ScannerView(controller: controller, showHints: true)),
    );
    expect(await heardAfter(() {}), ['Bereit']);
    camera.showUnreadable(HintReason.glare);
    await tester.pumpAndSettle();
    expect(await heardAfter(() => camera.showUnreadable(HintReason.dark)), [
      'Hinweis dark',
    ]);
    expect(await heardAfter(() => camera.show([Barcode('a')])), isEmpty);
    expect(await heardAfter(camera.unplug), [
      'Außer Betrieb\nFehler cameraLost',
    ]);
    expect(await heardAfter(camera.plugIn), ['Bereit']);
    expect(await heardAfter(() => controller.setScanning(false)), ['Pause']);
  });
}
