import 'dart:async';

import 'package:bridged/bridged.dart';
import 'package:flutter/material.dart';

import 'entry.dart';
import 'entry_log.dart';
import 'verdict_page.dart';

/// The camera, with the latest entries beside it or, in portrait, below it.
class EntrancePage extends StatefulWidget {
  const EntrancePage({super.key});

  @override
  State<EntrancePage> createState() => _EntrancePageState();
}

class _EntrancePageState extends State<EntrancePage> {
  static const int _loggedEntries = 20;

  final ScannerController _scanner = ScannerController(
    scan: const ScanOptions(report: ReportMode.once),
  );
  final Set<String> _usedTickets = {};

  /// Newest first.
  List<Entry> _entries = const [];

  @override
  void initState() {
    super.initState();
    _admit();
  }

  @override
  void dispose() {
    _scanner.dispose();
    super.dispose();
  }

  Future<void> _admit() async {
    await for (final ticket in _scanner.scans) {
      if (mounted) await _check(ticket);
    }
  }

  Future<void> _check(Barcode ticket) {
    final entry = Entry(
      ticket,
      isAdmitted: _usedTickets.add(ticket.text),
      time: TimeOfDay.now(),
    );
    setState(
      () => _entries = [entry, ..._entries].take(_loggedEntries).toList(),
    );
    unawaited(_scanner.playFeedback());
    // The verdict stands without a photo, so a failure is left to the page.
    final photo = _scanner.takePicture(of: ticket)..ignore();
    return Navigator.of(
      context,
    ).push(MaterialPageRoute<void>(builder: (_) => VerdictPage(entry, photo)));
  }

  @override
  Widget build(BuildContext context) {
    final isPortrait =
        MediaQuery.orientationOf(context) == Orientation.portrait;
    return Scaffold(
      body: Padding(
        padding: const EdgeInsets.all(24),
        child: Flex(
          direction: isPortrait ? Axis.vertical : Axis.horizontal,
          crossAxisAlignment: CrossAxisAlignment.stretch,
          spacing: 24,
          children: [
            Expanded(
              flex: 2,
              child: ClipRRect(
                borderRadius: BorderRadius.circular(24),
                child: ScannerView(
                  controller: _scanner,
                  fit: BoxFit.cover,
                  aimingBox: const AimingBox.centered(Size(420, 340)),
                  keepRunning: true,
                  showHints: true,
                ),
              ),
            ),
            Expanded(child: EntryLog(_entries, admitted: _usedTickets.length)),
          ],
        ),
      ),
    );
  }
}
