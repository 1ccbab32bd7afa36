import 'package:flutter/material.dart';
import 'package:flutter/services.dart';

import 'stock.dart';

/// The total, and each product's count. A tap on a product corrects it.
class CountList extends StatelessWidget {
  const CountList(this.stock, {super.key});

  final Stock stock;

  Future<void> _correct(BuildContext context, String product) async {
    final count = await showDialog<int>(
      context: context,
      builder:
          (_) => _CountDialog(Stock.nameOf(product), stock.countOf(product)),
    );
    if (count != null) stock.setCount(product, count);
  }

  @override
  Widget build(BuildContext context) {
    final large = Theme.of(context).textTheme.headlineSmall;
    return ListenableBuilder(
      listenable: stock,
      builder:
          (context, _) => ListView(
            padding: const EdgeInsets.all(8),
            children: [
              ListTile(
                title: Text('${stock.total} counted', style: large),
                subtitle: const Text(
                  'Sweep the camera along the shelf. Tap a product to correct its count.',
                ),
              ),
              for (final product in stock.products)
                Card(
                  child: ListTile(
                    title: Text(Stock.nameOf(product)),
                    subtitle: Text(product),
                    trailing: Text('${stock.countOf(product)}', style: large),
                    onTap: () => _correct(context, product),
                  ),
                ),
            ],
          ),
    );
  }
}

class _CountDialog extends StatefulWidget {
  const _CountDialog(this.name, this.count);

  final String name;
  final int count;

  @override
  State<_CountDialog> createState() => _CountDialogState();
}

class _CountDialogState extends State<_CountDialog> {
  late final TextEditingController _field = TextEditingController(
    text: '${widget.count}',
  );

  @override
  void dispose() {
    _field.dispose();
    super.dispose();
  }

  void _save() => Navigator.pop(context, int.tryParse(_field.text));

  @override
  Widget build(BuildContext context) => AlertDialog(
    title: Text(widget.name),
    content: TextField(
      controller: _field,
      autofocus: true,
      keyboardType: TextInputType.number,
      inputFormatters: [FilteringTextInputFormatter.digitsOnly],
      decoration: const InputDecoration(labelText: 'Count'),
      onSubmitted: (_) => _save(),
    ),
    actions: [
      TextButton(
        onPressed: () => Navigator.pop(context),
        child: const Text('Cancel'),
      ),
      TextButton(onPressed: _save, child: const Text('Save')),
    ],
  );
}
