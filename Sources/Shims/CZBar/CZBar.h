// ZBar, of which only the scanner and decoder of single lines are called.
#pragma once

#include <zbar.h>
