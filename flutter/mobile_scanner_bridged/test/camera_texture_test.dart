import 'package:flutter/widgets.dart';
import 'package:flutter_test/flutter_test.dart';
import 'package:mobile_scanner_bridged/src/camera_texture.dart';

import 'app.dart';

void main() {
  testWidgets('the preview tells of each size that the camera takes', (
    tester,
  ) async {
    final app =
        (await tester.runAsync(() async {
          final app = App();
          await app.start();
          return app;
        }))!;
    final sizes = <Size>[];
    await tester.pumpWidget(
      CameraTexture(
        app.session,
        textureId: 1,
        onSize: (_, size) => sizes.add(size),
      ),
    );
    app.daemon.announce({'state': 'resized', 'width': 600, 'height': 800});
    await tester.pump();
    expect(sizes, const [Size(640, 480), Size(600, 800)]);
  });
}
