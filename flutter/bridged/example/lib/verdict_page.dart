import 'dart:async';

import 'package:bridged/bridged.dart';
import 'package:flutter/material.dart';

import 'entry.dart';

/// Shows the verdict on a ticket, with the frame that it was read in, and
/// then closes itself.
class VerdictPage extends StatefulWidget {
  const VerdictPage(this.entry, this.photo, {super.key});

  static const Duration shownFor = Duration(seconds: 2);

  final Entry entry;
  final Future<CameraPicture?> photo;

  @override
  State<VerdictPage> createState() => _VerdictPageState();
}

class _VerdictPageState extends State<VerdictPage> {
  late final Timer _closing;

  @override
  void initState() {
    super.initState();
    _closing = Timer(VerdictPage.shownFor, () => Navigator.maybePop(context));
  }

  @override
  void dispose() {
    _closing.cancel();
    super.dispose();
  }

  Widget _photo(BuildContext context, AsyncSnapshot<CameraPicture?> photo) =>
      switch (photo.data) {
        null => const SizedBox(),
        final picture => ClipRRect(
          borderRadius: BorderRadius.circular(24),
          child: Image.memory(picture.bytes),
        ),
      };

  @override
  Widget build(BuildContext context) => Scaffold(
    body: Padding(
      padding: const EdgeInsets.all(32),
      child: Column(
        spacing: 24,
        children: [
          Expanded(
            child: Center(
              child: FutureBuilder(future: widget.photo, builder: _photo),
            ),
          ),
          Expanded(child: _verdict(widget.entry)),
        ],
      ),
    ),
  );

  Widget _verdict(Entry entry) => Column(
    children: [
      Text(entry.verdict, style: TextStyle(fontSize: 48, color: entry.color)),
      Text(entry.ticket.text, maxLines: 2, overflow: TextOverflow.ellipsis),
    ],
  );
}
