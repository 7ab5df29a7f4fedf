"""Settings that hold a user's own words, such as seeds, made safe for a saved config.

spaCy's config format corrupts text such as "$20", and a file that a setting names may be gone when
the config is next read. So the config is given the setting's contents, as escaped JSON.
"""

import json
from typing import Any
from urllib.parse import quote, unquote

from spacy.language import Language

_ESCAPED = "escaped:"


def escaped(value: Any) -> str:
    return _ESCAPED + quote(json.dumps(value), safe=' {}:,."')


def unescaped(value: Any) -> Any:
    """Any other value is returned as it is."""
    if isinstance(value, str) and value.startswith(_ESCAPED):
        return json.loads(unquote(value.removeprefix(_ESCAPED)))
    return value


class ReplacesSettings:
    """Lets a component's factory choose what the pipeline's config records for a setting.

    `add_pipe` records the config after the factory has returned, and calls no hook. Its last step
    is to set the component's name, so the replacement waits for that.
    """

    def replace_setting(self, nlp: Language, key: str, value: Any) -> None:
        self._replacement = nlp, key, value

    def __setattr__(self, attribute: str, new: Any) -> None:
        super().__setattr__(attribute, new)
        if attribute == "name" and "_replacement" in vars(self):
            nlp, key, value = vars(self).pop("_replacement")
            nlp.get_pipe_config(new)[key] = value
