import 'package:flutter/material.dart';

import 'entry.dart';

/// The invitation, the count and the latest entries.
class EntryLog extends StatelessWidget {
  const EntryLog(this.entries, {super.key, required this.admitted});

  final List<Entry> entries;
  final int admitted;

  @override
  Widget build(BuildContext context) {
    final theme = Theme.of(context);
    return ListView(
      children: [
        Text('Show your ticket', style: theme.textTheme.headlineMedium),
        const SizedBox(height: 8),
        Text(
          'Hold its code inside the frame.',
          style: theme.textTheme.bodyLarge,
        ),
        const SizedBox(height: 24),
        Text(
          '$admitted admitted',
          style: TextStyle(fontSize: 20, color: theme.colorScheme.primary),
        ),
        const SizedBox(height: 8),
        for (final entry in entries)
          Card(
            margin: const EdgeInsets.symmetric(vertical: 4),
            child: ListTile(
              dense: true,
              title: Text(
                entry.ticket.text,
                maxLines: 1,
                overflow: TextOverflow.ellipsis,
              ),
              subtitle: Text(
                '${entry.time.format(context)}  ${entry.verdict}',
                style: TextStyle(color: entry.color),
              ),
            ),
          ),
      ],
    );
  }
}
