import 'package:bridged/bridged.dart';
import 'package:flutter/material.dart';

/// One showing of a ticket.
class Entry {
  const Entry(this.ticket, {required this.isAdmitted, required this.time});

  final Barcode ticket;
  final bool isAdmitted;
  final TimeOfDay time;

  String get verdict => isAdmitted ? 'Welcome' : 'Already used';
  Color get color => isAdmitted ? Colors.tealAccent : Colors.orangeAccent;
}
