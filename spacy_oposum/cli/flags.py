"""The flags that several commands share, besides those for reading an export."""

from typing import Annotated

import typer

from ..devices import Device

Aspects = Annotated[
    str | None, typer.Option(metavar="PRESET|FILE", help="By default, those that fit the reviews.")
]
Pipeline = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|PATH",
        help="fast (the default), transformer, multilingual, or one of your own.",
    ),
]
DeviceFlag = Annotated[Device, typer.Option(help="auto takes a GPU if there is one.")]
Lang = Annotated[str, typer.Option(help="The language of the reviews, as spaCy's code.")]
Encoding = Annotated[
    str | None, typer.Option(help="Of a file that is not UTF-8, UTF-16 or cp1252.")
]
